"""Flowing documents: Jinja2 to HTML, WeasyPrint to PDF, and a guard that reads the PDF back."""
