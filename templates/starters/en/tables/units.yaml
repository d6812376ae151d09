# The rows are in units.csv, which opens in any spreadsheet program. This file says what its columns hold.
title: Units
columns:
  name: {type: text, label: Unit}
  category: text
  move: {type: integer, unit: cm}
  attack: integer
  cost: {type: integer, unit: pts}
  # A formula starts with = and computes the whole column.
  hits: =chance(dice("d6") + attack >= hit_score)
  notes: text
