"""Markdown from elsewhere, a file or a folder of them, made into a rule set's prose."""
