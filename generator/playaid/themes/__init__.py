"""The Jinja templates and stylesheets of the site and of the `css` engine, and a sandbox for a rule set's own."""
