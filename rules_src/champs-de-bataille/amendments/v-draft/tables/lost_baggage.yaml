title: Bagages des deux camps
help: Au fil de la bataille, le nombre d’unités de bagages que chaque camp a perdues.
columns:
  id: text
  name: {type: text, label: Camp}
  melee: {type: integer, entry: yes, label: Détruits en mêlée, default: 0, min: 0, help: "Bagages fixes ou mobiles."}
  fled: {type: integer, entry: yes, label: Sortis de la carte, default: 0, min: 0, help: Bagages mobiles sortis après un tir ou la démoralisation de leur corps.}
  shot: {type: integer, entry: yes, label: Détruits au tir, default: 0, min: 0, help: Bagages fixes seulement.}
  defected: {type: integer, entry: yes, label: Passés à l’ennemi, default: 0, min: 0, help: Bagages d’un corps qui a changé de camp.}
  points: {label: Pertes, unit: EP, formula: "=baggage(melee=melee, fled=fled, shot=shot, defected=defected).points"}
rows:
  - {id: blue, name: Bleu}
  - {id: red, name: Rouge}
