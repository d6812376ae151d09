title: Courbe des cités
help: Les cités que tient chaque joueur à la fin de chaque année.
rule: victory
inputs:
  player: {type: players, label: Joueur}
  year: {type: integer, label: Année, format: plain}
outputs:
  towns:
    label: Cités tenues
    formula: >-
      =count(c for c in cities if c.nation == player.nation)
      + count(e for e in journal if e.new_holder == player.nation and e.year <= year)
      - count(e for e in journal if e.old_holder == player.nation and e.year <= year)
