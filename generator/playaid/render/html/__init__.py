"""Parts as HTML, for the site and for the `css` engine, which prints it through WeasyPrint."""
