title: Une armée tirée de notre liste
key: none
columns:
  line: {type: lines, label: Ligne}
  troop: {type: types, label: Type}
  elements: {type: integer, label: Éléments, min: 1}
  points: {label: Coût, unit: sous, formula: =troop.cost * elements}
rows:
  - {line: general, troop: 3Kn, elements: 1}
  - {line: guard, troop: 3Bw, elements: 2}
  - {line: knights, troop: 3Kn, elements: 2}
  - {line: foot, troop: 4Sp, elements: 3}
  - {line: crossbows, troop: 4Cb, elements: 1}
  - {line: foresters, troop: 2Ps, elements: 2}
  - {line: levy, troop: 7Hd, elements: 1}
