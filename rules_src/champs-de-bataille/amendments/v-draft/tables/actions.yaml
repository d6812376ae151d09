title: Ordres
columns:
  id: text
  name: {type: text, label: Ordre, unique: yes}
  detail: {type: prose, label: Objet}
  cost: {type: integer, label: PA, min: 0}
rows:
  - {id: move, name: Déplacer, cost: 1, detail: "Une unité ou un groupe, par marche ou mouvement tactique."}
  - {id: hold, name: Retenir, cost: 1, detail: "Une unité ou un groupe, impétueux ou démoralisé."}
  - {id: activate-ally, name: Activer un allié, cost: 3, detail: "S'il n'est pas fiable. Le chef paie."}
  - {id: reallocate, name: Répartir les dés, cost: 3, detail: "En cours de partie. Le chef paie."}
