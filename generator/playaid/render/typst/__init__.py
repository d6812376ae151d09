"""The usual engine: Typst sets playaid's own designs, and a rule set reaches it only as data."""
