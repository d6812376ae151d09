"""Flowing documents: two engines that set them, what both share, and a guard that reads the PDF back."""
