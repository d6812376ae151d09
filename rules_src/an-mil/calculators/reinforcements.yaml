title: Renforts d’hiver
help: Ce qu’un joueur reprend dans sa réserve, une fois l’automne fini.
inputs:
  army:
    type: integer
    label: Armée
    min: 0
    max: =full_army
    help: Les éléments qui restent à la fin de l’automne, sans le camp.
  cities:
    type: integer
    label: Cités
    min: 1
    help: Les cités tenues directement, capitale comprise.
outputs:
  levy: {label: Renforts possibles, unit: éléments, formula: =capital_recruits + city_recruits * (cities - 1)}
  army_after: {label: Armée au printemps, unit: éléments, formula: '=min(full_army, army + levy)'}
warnings:
  - when: =army + levy > full_army
    say: L’armée est plafonnée à {{ full_army }} éléments ; le surplus de renforts est perdu.
