"""From what was typed to the model: a module for each part of a rule set."""
