title: Terrain et mouvement
columns:
  id: text
  name: {type: text, label: Limite}
  goings: {type: [goings], label: Praticabilités}
  ground: {label: Terrain, formula: '=join((g.id for g in goings), ", ")'}
  who: {type: families, label: Troupes}
  effect: {type: prose, label: Effet}
  short: {type: text, label: En bref}
rows:
  - id: fast
    name: Bonus des (F) perdu
    goings: [RGo, DGo]
    who: fast
    effect: Perdent leur bonus de {{ distance(paces=fast_bonus).short }}.
    short: sans bonus
  - id: singly
    name: Un élément à la fois
    goings: [RGo]
    who: wheeled
    effect: Bougent un élément à la fois si le mouvement y commence ou s'y achève.
    short: un à un
  - id: barred
    name: Entrée par une route
    goings: [DGo]
    who: wheeled
    effect: N'y entrent que par une route.
    short: sur route
  - id: column
    name: Groupe en colonne
    goings: [DGo]
    who: not-psiloi
    effect: Un groupe n'y achève son mouvement qu'en colonne, sur un élément de front.
    short: colonne
