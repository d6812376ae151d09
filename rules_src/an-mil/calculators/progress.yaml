title: Courbe du prestige
help: Le prestige de chaque joueur à la fin de chaque année.
rule: prestige
inputs:
  player: {type: players, label: Joueur}
  year: {type: integer, label: Année, format: plain}
outputs:
  prestige:
    label: Prestige
    unit: PV
    formula: =sum(e.prestige for e in journal if e.player == player.nation and e.year <= year)
