"""The model of a rule set, immutable and with source positions, and what follows from it."""
