title: Votre feuille d’armée
help: Composez une armée d’après l’ost de la Marche, notre liste d’exemple.
blank_rows: 12
columns:
  line: {type: lines, label: Ligne, help: La ligne de la liste où ces éléments sont pris.}
  troop: {type: types, label: Type, help: Un des types que cette ligne propose.}
  elements: {type: integer, label: Éléments, min: 1, max: =full_army, default: 1, help: Le nombre d’éléments de ce type.}
  troops: {label: Troupes, formula: =troop.troops}
  points: {label: Coût, unit: sous, formula: =troop.cost * elements}
warnings:
  - when: =troop not in line.choices
    say: "La ligne « {{ line }} » ne propose pas de {{ troop }}, seulement {{ line.choices }}."
