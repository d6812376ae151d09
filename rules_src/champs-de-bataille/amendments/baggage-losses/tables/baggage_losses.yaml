title: Bagages perdus
columns:
  id: text
  name: {type: text, label: Sort des bagages}
  points: {type: integer, label: Perte, unit: EP, min: 0}
rows:
  - {id: melee, name: Détruits en mêlée, points: 2}
  - {id: fled, name: "Mobiles, sortis de la carte après un tir ou la démoralisation de leur corps", points: 1}
  - {id: shot, name: "Fixes, détruits au tir", points: 1}
  - {id: defected, name: Leur corps change de camp, points: 1}
