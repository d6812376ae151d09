title: Classement
help: Le score est celui qu’aurait chaque joueur si la campagne s’arrêtait maintenant.
from: players
columns:
  rank: {label: Rang, formula: =1 + count(s for s in standings if s.score > score)}
  score:
    label: Score
    unit: PV
    formula: =final_score(prestige=prestige, cities=cities, vassal_cities=vassal_cities, vassal=suzerain != None).total
  prestige: {label: Prestige, unit: PV, format: plain, formula: =sum(e.prestige for e in journal if e.player == row.nation)}
  cities: {label: Cités, formula: '=realms[row.nation].cities'}
  vassal_cities: {label: Cités des vassaux, formula: =sum(r.cities for r in realms if r.suzerain == row.nation)}
  suzerain: {label: Suzerain, formula: '=realms[row.nation].suzerain'}
  army:
    label: Armée
    formula: >-
      =full_army
      + sum(e.army_change for e in journal if e.player == row.nation)
      + sum(e.other_change for e in journal if e.other == row.nation)
  excommunicated: {label: Excommunié, formula: '=last((e.ban for e in journal if e.judged == row.nation), default=False)'}
