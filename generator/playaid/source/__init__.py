"""The one door for input: a folder, its amendments and --fill become a RuleSet."""
