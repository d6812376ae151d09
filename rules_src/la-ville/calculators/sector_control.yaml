title: Contrôle d’un secteur
help: Qui tient un secteur, pour un compte rapide sans la feuille de contrôle.
inputs:
  attacker_buildings: {type: integer, min: 0, label: Bâtiments de l’attaquant, help: Sans compter les ruines.}
  defender_buildings: {type: integer, min: 0, label: Bâtiments du défenseur, help: Sans compter les ruines.}
  held_at_start:
    type: boolean
    default: no
    label: À l’attaquant au début
    help: Ne sert que si plus aucun bâtiment n’est debout.
outputs:
  attacker_holds:
    label: L’attaquant tient le secteur
    formula: =held_at_start if attacker_buildings + defender_buildings == 0 else attacker_buildings >= defender_buildings
