title: Contrôle d’un bâtiment
help: Qui tient un bâtiment, pour un compte rapide sans la feuille de contrôle.
inputs:
  attacker_rooms: {type: integer, min: 0, label: Pièces de l’attaquant, help: Sans compter les pièces détruites.}
  defender_rooms: {type: integer, min: 0, label: Pièces du défenseur, help: Sans compter les pièces détruites.}
outputs:
  attacker_holds:
    label: L’attaquant tient le bâtiment
    formula: =attacker_rooms > 0 and attacker_rooms >= defender_rooms
warnings:
  - when: =attacker_rooms + defender_rooms == 0
    say: Un bâtiment sans pièce debout ne compte pour personne.
