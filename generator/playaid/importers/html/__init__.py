"""HTML made into Markdown: whole web pages, the HTML typed in Markdown, and what mammoth makes of a Word file."""
