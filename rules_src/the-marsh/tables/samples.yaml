# A warband for each faction. The `examples` of game.yaml hold them to the limits of armies/warband.yaml.
title: Sample warbands
key: none
columns:
  faction: factions
  unit: units
  models: integer
  options: {type: [upgrades], label: Upgrades}
  points: =unit.cost * models + sum(o.cost * (models if o.per_model else 1) for o in options)
