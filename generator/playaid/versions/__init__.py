"""Releases, what changed between two versions, and what players must print again."""
