"""The `css` engine: WeasyPrint, for rule sets that bring their own stylesheets."""
