title: Options
columns:
  id: text
  name: {type: text, label: Option}
  cost: {type: integer, unit: pts}
  per_model: boolean
  taken_by: [units]
  group: text  # a unit takes at most one of a group
  gives: {type: [weapons], label: Weapon}
  grants: {type: [keywords], label: Keyword}
