"""Workbooks: formulas compiled to Excel's, then calculated and written."""
