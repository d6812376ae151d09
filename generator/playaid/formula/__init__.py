"""The formula language: parse, type-check, evaluate. It knows no files and no output."""
