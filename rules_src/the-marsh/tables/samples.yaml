# A warband for each faction. The `examples` of game.yaml prove them legal, through calculators/sample.yaml.
title: Sample warbands
key: none
columns:
  faction: factions
  unit: units
  models: integer
  options: [upgrades]
  points: =unit.cost * models + sum(o.cost * (models if o.per_model else 1) for o in options)
  is_legal:
    hidden: yes
    formula: >-
      =(unit.faction == None or unit.faction == faction) and unit.min_size <= models <= unit.max_size
      and all(unit in o.taken_by and times(options, o) == 1 for o in options)
      and all(count(p for p in options if p.group == o.group) == 1 for o in options if o.group != "")
