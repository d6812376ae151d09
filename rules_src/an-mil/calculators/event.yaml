title: Événement de printemps
help: Au début de sa phase de printemps, chaque joueur lance un d12 et lit ici ce qui lui arrive.
inputs:
  roll: {type: integer, label: Jet du d12, min: 1, max: 12}
outputs:
  drawn: {label: Événement, formula: '=lookup(events, roll)'}
  effect: {label: Effet, formula: =drawn.effect}
