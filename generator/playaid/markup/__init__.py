"""Parts as HTML, for the site and for the `css` engine."""
