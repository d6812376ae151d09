title: Bataille sur deux tables
help: Additionne les points de victoire des deux parties et donne le gain du vainqueur.
inputs:
  size: {type: integer, min: =battle_step, label: Taille de la bataille, unit: pts, help: La taille d’une seule des deux parties.}
  first_home: {type: integer, min: 0, label: Armée A chez A, help: Points de victoire marqués par le joueur A.}
  second_away: {type: integer, min: 0, label: Armée B chez A, help: Points de victoire marqués par le suppléant de B.}
  first_away: {type: integer, min: 0, label: Armée A chez B, help: Points de victoire marqués par le suppléant de A.}
  second_home: {type: integer, min: 0, label: Armée B chez B, help: Points de victoire marqués par le joueur B.}
outputs:
  first: {label: Points de victoire de A, formula: =first_home + first_away}
  second: {label: Points de victoire de B, formula: =second_home + second_away}
  leader: {label: En tête, formula: '="A" if first > second else "B" if second > first else "Égalité"'}
  margin: {label: Écart, formula: =abs(first - second)}
  scale: {label: Se juge comme une bataille de, unit: pts, formula: =size + size}
  gold: {label: Gain du vainqueur, unit: PO, formula: =margin * victory_gold}
warnings:
  - when: =size % battle_step != 0
    say: Les batailles se jouent par tranches de {{ battle_step }} points.
