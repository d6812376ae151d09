"""The sheets of a workbook, with their cells to fill and their formulas."""
