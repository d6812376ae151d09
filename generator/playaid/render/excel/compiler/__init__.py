"""The formula language, compiled to Excel 2007.

A row is held as its position in its table, a list of rows as a string of 0s and 1s, and a blank as "". No cell ever
holds an error: one whose formula fails holds FAILED, which makes whatever uses it fail in turn."""
