"""A rule set's editions, checked; and their documents, made and written."""
