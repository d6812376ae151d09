"""What a document says: formulas evaluated, references numbered, annexes compiled. Nothing here knows a page."""
