title: Distance de marche
help: "La distance à respecter devant un ennemi donné."
inputs:
  on_foot: {type: boolean, label: Troupes à pied, default: no, help: "Toutes les unités en marche sont à pied, un général monté mis à part."}
  units: {type: integer, label: Unités en marche, min: 1, help: L’effectif du groupe.}
  enemy_units: {type: integer, label: Unités ennemies, min: 1, help: "L’effectif du groupe ennemi ; 1 pour une unité isolée."}
  skirmishers: {type: boolean, label: Tirailleurs ennemis, default: no, help: L’ennemi est un groupe de tirailleurs.}
outputs:
  reduced: {label: Distance réduite, formula: =on_foot and (skirmishers or enemy_units == 1) and enemy_units < units}
  distance: {label: Distance, unit: hex, formula: =short_march_distance if reduced else march_distance}
