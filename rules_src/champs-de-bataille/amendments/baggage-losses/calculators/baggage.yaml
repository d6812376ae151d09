title: Pertes en bagages
help: "Ce que des bagages perdus ajoutent aux pertes d’une armée."
inputs:
  melee: {type: integer, label: Détruits en mêlée, default: 0, min: 0, help: "Nombre d’unités de bagages, fixes ou mobiles."}
  fled: {type: integer, label: Sortis de la carte, default: 0, min: 0, help: Bagages mobiles sortis après un tir ou la démoralisation de leur corps.}
  shot: {type: integer, label: Détruits au tir, default: 0, min: 0, help: Bagages fixes seulement.}
  defected: {type: integer, label: Passés à l’ennemi, default: 0, min: 0, help: Bagages d’un corps qui a changé de camp.}
outputs:
  points:
    label: Pertes
    unit: EP
    formula: >-
      =melee * baggage_losses["melee"].points + fled * baggage_losses["fled"].points
      + shot * baggage_losses["shot"].points + defected * baggage_losses["defected"].points
