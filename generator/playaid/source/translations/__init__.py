"""translations/LANG.po: reading it, and laying it over a rule set."""
