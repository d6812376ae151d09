title: Qualité
columns:
  id: text
  name: {type: text, label: Unité, unique: yes}
  condition: {type: prose, label: Cas}
  help: {hidden: yes, formula: =condition}  # beside each cell to tick
  value: {type: integer, label: Facteur, format: signed}
  margin: {type: integer, label: Retard minimal, min: 1, hidden: yes}
  not_against: {type: [troops], label: Jamais contre, hidden: yes}
rows:
  - id: fast
    name: Troupe (F)
    condition: Son score a au moins {{ margin }} points de retard sur celui de l'adversaire. Pas contre Art.
    value: -1
    margin: 2
    not_against: [Art]
