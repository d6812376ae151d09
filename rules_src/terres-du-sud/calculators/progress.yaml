title: Trésors au fil des tours
help: L’or de chaque joueur à la fin de chaque tour.
rule: gold
inputs:
  player: {type: players, label: Joueur}
  turn: {type: integer, label: Tour, min: 0}
outputs:
  gold:
    label: Trésor
    unit: PO
    formula: >-
      =start_gold + sum(e.gold for e in journal if e.player == player and e.turn <= turn)
      + sum(e.other_gold for e in journal if e.other == player and e.turn <= turn)
