title: Votre feuille d’armée
help: Composez une armée d’après l’ost de la Marche, notre liste d’exemple.
units: types
lines: {table: lines, min: low, max: high}
budget: =budget
blank_rows: 12
limits:
  - {count: models, min: =full_army, max: =full_army}
names: {unit: troop, models: elements}
columns:
  line: {help: La ligne de la liste où ces éléments sont pris.}
  troop: {label: Type, help: Un des types que cette ligne propose.}
  elements: {label: Éléments, max: =full_army, default: 1, help: Le nombre d’éléments de ce type.}
  troops: {label: Troupes, formula: =troop.troops}
  points: {label: Coût}
