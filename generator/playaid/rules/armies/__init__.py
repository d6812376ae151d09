"""Army lists: shorthand for an entry table, the tables that it is worked out with, and their warnings."""
