"""The live preview: the site's pages, made in memory at each save."""
