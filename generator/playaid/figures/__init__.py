"""Figures, maps and charts: from a figure's shapes and the rule set's data to an SVG picture."""
