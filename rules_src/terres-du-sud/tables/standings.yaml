title: Classement
help: Où en est chaque joueur, par revenu puis par trésor.
from: players
columns:
  rank:
    label: Rang
    formula: =1 + count(s for s in standings if s.income > income or (s.income == income and s.gold > gold))
  territories: {label: Territoires, formula: =count(h for h in holdings if h.holder == row)}
  income:
    label: Revenu
    unit: PO
    help: Pour un tour entier, avant l’entretien.
    formula: =sum(h.income for h in holdings if h.holder == row)
  gold:
    label: Trésor
    unit: PO
    formula: >-
      =start_gold + sum(e.gold for e in journal if e.player == row)
      + sum(e.other_gold for e in journal if e.other == row)
  army: {label: Armée, unit: pts, formula: =start_army + sum(e.army_change for e in journal if e.player == row)}
  upkeep: {label: Entretien, unit: PO, formula: "=upkeep(points=max(0, army), territories=territories).gold"}
  closed:
    label: Dernier tour clos
    help: Un joueur en retard sur les autres attend sa ligne « Fin de tour ».
    formula: =last((e.turn for e in journal if e.player == row and e.action == "close"), default=None)
