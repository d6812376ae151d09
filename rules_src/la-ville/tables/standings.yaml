title: Classement
help: Le vainqueur de la campagne passe en tête. À défaut, on compte les batailles gagnées, puis les secteurs.
from: sides
columns:
  rank:
    label: Rang
    formula: >-
      =1 if champion else 2 if campaign().winner != None
      else 1 + count(o for o in standings if o.wins > wins or (o.wins == wins and o.held > held))
  wins: {label: Batailles gagnées, formula: "=progress(side=row, battle=battles_played).wins"}
  town_wins: {label: Dont dans la ville, formula: =count(e for e in journal if e.victor == row and e.in_town)}
  held: {label: Secteurs tenus, formula: "=progress(side=row, battle=battles_played).held"}
  champion: {label: Gagne la campagne, formula: =campaign().winner == row}
