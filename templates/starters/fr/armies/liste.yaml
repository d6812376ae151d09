# Une liste d'armée. Les joueurs la remplissent dans le classeur, qui leur signale chaque limite dépassée.
title: Liste
units: unites
budget: =budget
blank_rows: 12
limits:
  - {category: Piétons, min: 25%}
  - {unit: Catapulte, max: 1, count: models}
