# Sert seulement à l’impression : une case du tableau des troupes et des praticabilités.
title: Effets du terrain sur une troupe
inputs:
  troop: {type: troops, label: Troupe, help: Le type de l’élément.}
  going: {type: goings, label: Praticabilité, help: Celle que ressent cette troupe.}
outputs:
  move:
    label: Mouvement
    formula: =join((m.short for m in movement if troop in m.who.members and going in m.goings), ", ")
  fight:
    label: Modificateur
    formula: =join((m.short for m in modifiers if troop in m.who.members and going in m.goings), ", ")
  result:
    label: Résultat
    formula: =join((o.short for o in outcomes if troop in o.who.members and going in o.goings), ", ")
  text:
    label: Effets
    formula: =join((part for part in [fight, move, result] if part != ""), " · ")
