"""Making a rule set of the files that a club already has."""
