"""A rule set in another language, and the words that playaid itself prints in each."""
