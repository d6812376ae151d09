"""From what a document says to the bytes of a file. Nothing here knows a kind of document by name."""
