"""Workbooks: formulas compiled to Excel's, laid out on sheets, then calculated and written."""
