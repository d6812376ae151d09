title: Facteurs tactiques
columns:
  id: text
  name: {type: text, label: Unité, unique: yes}
  condition: {type: prose, label: Cas}
  help: {hidden: yes, formula: =condition}  # beside each cell to tick
  value: {type: integer, label: Facteur, format: signed}
  # For the calculators. A blank list restricts nothing.
  only: {type: [troops], label: Réservé à, hidden: yes}
  not_against: {type: [troops], label: Jamais contre, hidden: yes}
rows:
  - id: warband-bad-going
    name: Wb(S) ou (O) en mauvais terrain
    condition: En terrain accidenté ou difficile, face à des troupes à pied.
    value: -2
    only: [Wb]
    not_against: [Kn, Cv, Lh, El]
