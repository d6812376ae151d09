"""One module for each command, named after it, with a function `command`. All are loaded, so each imports little."""
