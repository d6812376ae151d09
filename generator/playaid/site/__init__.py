"""The static web site."""
