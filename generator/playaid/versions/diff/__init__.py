"""What changed between two versions, compared by id."""
