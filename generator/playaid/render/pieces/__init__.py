"""All that is cut out, drawn at its exact size: cards, counters and rulers. Lengths are in points."""
