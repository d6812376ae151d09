title: La campagne année par année
help: Le prestige et les cités d’un joueur à la fin d’une année.
inputs:
  player: {type: players, label: Joueur}
  year: {type: integer, label: Année, format: plain}
outputs:
  prestige:
    label: Prestige
    unit: PV
    formula: =sum(e.prestige for e in journal if e.player == player.nation and e.year <= year)
  towns:
    label: Cités tenues
    formula: >-
      =count(c for c in cities if c.nation == player.nation)
      + count(e for e in journal if e.new_holder == player.nation and e.year <= year)
      - count(e for e in journal if e.old_holder == player.nation and e.year <= year)
