"""A filled workbook of playaid's own, read back."""
