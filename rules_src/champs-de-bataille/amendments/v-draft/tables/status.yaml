title: Tableau de bord
help: Rien à saisir. Les PA de chaque corps à son dernier dé, et ce qu’il en reste.
from: army_corps
columns:
  roll: {label: Dernier dé, hidden: yes, formula: "=last((r for r in rolls if r.corps == row), default=None)"}
  side: {label: Camp, formula: =row.side}
  turn: {label: Tour, formula: =None if roll == None else roll.turn}
  die: {label: Dé, formula: =None if roll == None else roll.die}
  points: {label: PA, formula: =None if roll == None else roll.points}
  spent: {label: Dépensés, formula: =None if roll == None else roll.points - roll.left}
  left: {label: Reste, formula: =None if roll == None else roll.left}
  how: {label: Attribution, formula: '="Pas encore de dé" if roll == None else roll.how'}
