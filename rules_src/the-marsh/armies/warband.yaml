# One file gives the limits in the rulebook, the army builder's checks, and the roster.
# Costs, sizes, categories and factions come from the columns of those names in the two tables.
title: Warband
units: units
options: {table: upgrades, gives: [gives, grants]}
budget: =budget
blank_rows: 15
limits:
  - {category: Leader, min: 1, max: 1}
  - {category: Troops, min: 25%}
  - {category: Hero, max: 25%}
  - {category: Monster, max: 1, per: 250}
  - {unit: Bog hag, max: 1}
  - {unit: [Fowlers, Eel catchers], max: 12, count: models}
  - {unit: Hounds, requires: Huntsman}
  - {option: Banner, max: 1}
