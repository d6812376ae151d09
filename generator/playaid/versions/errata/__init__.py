"""What players are given of the changes."""
