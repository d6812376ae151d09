title: Résultats en tout terrain
columns:
  id: text
  loser: {type: text, label: Perdant}
  by: {type: text, label: Détruit par}
