"""Reading `armies/NAME.yaml`: its entry table is declared before any cell is read, and its names are resolved after."""
