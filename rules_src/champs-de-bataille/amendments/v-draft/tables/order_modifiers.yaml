title: Remises et surcoûts, en PA
columns:
  id: text
  name: {type: text, label: Modificateur, unique: yes}
  condition: {type: prose, label: Condition (pour l’unité ou le groupe)}
  help: {hidden: yes, formula: =condition}  # beside each cell to tick
  value: {type: integer, label: PA, format: signed, hidden: yes}
  applies_to: {type: [actions], label: Ordres concernés, hidden: yes}
  dropped_with: {type: [order_modifiers], label: Effacé par, hidden: yes}
  once_a_turn: {type: boolean, label: Une fois par tour, hidden: yes}
  move: {label: Déplacer, format: signed, formula: '=value if "move" in applies_to else None'}
  hold: {label: Retenir, format: signed, formula: '=value if "hold" in applies_to else None'}
rows:
  - id: led-move
    name: Mené par un général
    value: -1
    applies_to: [move]
    once_a_turn: yes
    condition: >-
      Comprend le général en chef, ou rien que des réguliers avec leur sous-général. **Un seul mouvement par tour.**
  - id: led-hold
    name: Retenu par un général
    value: -1
    applies_to: [hold]
    condition: >-
      Comprend le général en chef ; ou rien que des réguliers avec leur sous-général ; ou un sous-général resté
      immobile depuis le début de la bataille.
  - id: general-eliminated
    name: Général éliminé
    value: 1
    applies_to: [move, hold]
    condition: Son corps a perdu son général.
  - id: general-engaged
    name: Général au contact
    value: 1
    applies_to: [move, hold]
    dropped_with: [general-eliminated, out-of-range]
    condition: Son général est en contact frontal. Ignoré s'il est éliminé ou hors de portée.
  - id: out-of-range
    name: Hors de portée
    value: 1
    applies_to: [move, hold]
    condition: >-
      Toutes ses unités sont à plus de **{{ range_in_sight }} hex** de leur général si elles sont en vue, à plus de
      **{{ range_out_of_sight }} hex** sinon. Le trajet contourne les ennemis et leurs zones de contrôle.
  - id: reallocated
    name: Dés redistribués
    value: 1
    applies_to: [move, hold]
    condition: Son corps est touché par un changement de répartition des dés.
  - id: demoralised-advance
    name: Avance de démoralisés
    value: 1
    applies_to: [move]
    condition: Une unité démoralisée se rapproche d'un ennemi.
  - id: mixed-group
    name: Groupe mixte
    value: 1
    applies_to: [move]
    condition: >-
      Mêle troupes à pied et montés autres qu'El. Ne comptent ni les généraux montés, ni les Ps en soutien de Cv
      (table des empilements du livre).
  - id: train
    name: Train
    value: 1
    applies_to: [move]
    condition: Comprend des Art, des WWg ou des Bg. S'ils sont (F), leur premier mouvement de la phase en est exempt.
  - id: extra-march
    name: Marche supplémentaire
    value: 1
    applies_to: [move]
    condition: >-
      À chaque marche du tour après la première, pour un groupe qui comprend des Kn (général mis à part) ou des
      irréguliers (tirailleurs mis à part).
  - id: irregular-short-move
    name: "Irr : mouvement écourté"
    value: 1
    applies_to: [move]
    condition: >-
      Une unité irrégulière, ni troupe légère ni général, n'épuise pas ses PM (ceux du pion, réduits par le terrain ou un mouvement arrière).
      **Sauf** si une unité vient au contact frontal, prend un ennemi dans sa zone de contrôle, s'arrête sur une berge
      ou cesse sa marche en découvrant un ennemi caché.
  - id: irregular-turn-or-hold
    name: "Irr : pivot ou retenue"
    value: 1
    applies_to: [move, hold]
    condition: >-
      Pivote ou est retenu, et comprend des irréguliers. **Ne comptent pas** : un général, la Cv(O) en terrain dégagé,
      les troupes légères en dégagé ou en accidenté. **Pas de surcoût pour retenir** des troupes toutes à pied qui sont
      en accidenté ou en difficile, plus haut que le plus proche ennemi visible, ou en défense d'une berge.
  - id: regulars-through
    name: "Réguliers : traversée"
    value: 1
    applies_to: [move]
    condition: Des réguliers autres que Ps passent à travers des amis.
  - id: irregulars-through
    name: "Irr : traversée"
    value: 2
    applies_to: [move]
    condition: Des irréguliers autres que Ps passent à travers des amis.
