"""`playaid translate`: a rule set's words as a gettext PO file."""
