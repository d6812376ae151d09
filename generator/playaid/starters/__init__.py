"""What a new rule set starts from: a starter or a shipped game, and the schemas for editors."""
