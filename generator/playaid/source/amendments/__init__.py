"""A rule set's own folder and those of its amendments, laid over one another."""
