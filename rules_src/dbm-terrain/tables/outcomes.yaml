title: Résultats selon le terrain
columns:
  id: text
  goings: {type: [goings], label: Praticabilités}
  ground: {label: Terrain, formula: '=join((g.id for g in goings), ", ")'}
  who: {type: families, label: Perdant}
  effect: {type: prose, label: Résultat}
  short: {type: text, label: En bref}
