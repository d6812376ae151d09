title: Les événements
dice: d12
columns:
  id: text
  roll: {type: roll, label: d12}
  name: {type: text, label: Événement}
  effect: {type: prose, label: Effet}
  odds: {label: Chances, formula: =chance(dice("d12") in roll), format: fraction}
rows:
  - id: truce
    roll: 1-2
    name: Trêve de Dieu
    effect: Plus d’invasion cette année, sous peine d’excommunication.
  - id: revolt
    roll: 3-4
    name: Révolte d’un vassal
    effect: Soulevez une cité adverse (pas une capitale) ; à prendre par siège.
  - id: plague
    roll: 5-6
    name: Mal ardent
    effect: Désignez une cité adverse ; l’armée qui s’y trouve perd 1d6 éléments.
  - id: excommunication
    roll: 7
    name: Excommunication
    effect: "Vous êtes excommunié : {{ ban_prestige }} PV, et {{ ban_pips }} aux dés de PIP."
  - id: frogs
    roll: 8-9
    name: Pluie de grenouilles
    effect: Désignez une cité adverse ; l’armée qui s’y trouve ne bouge pas au printemps.
  - id: devilry
    roll: 10-11
    name: Diablerie
    effect: Vous n’envoyez aucun contingent cette année.
  - id: invasion
    roll: 12
    name: Invasion
    effect: Vous menez une armée étrangère contre une cité adverse.
