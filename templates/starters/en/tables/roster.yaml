# With `blank_rows`, the players supply the rows, in the army builder.
title: Roster
help: Choose your units, one kind on each line.
blank_rows: 12
columns:
  unit: units
  number: {type: integer, min: 1, default: 1}
  points: =unit.cost * number
