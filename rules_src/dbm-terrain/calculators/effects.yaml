# Sert seulement à l’impression : les cases du tableau des troupes et des praticabilités.
title: Effets du terrain sur une troupe
rule: matrix
inputs:
  troop: {type: troops, label: Troupe, help: Le type de l’élément.}
  going: {type: goings, label: Praticabilité, help: Celle que ressent cette troupe.}
outputs:
  limits:
    label: Limites du mouvement
    formula: =join((m.short for m in movement if troop in m.who.members and going in m.goings), ", ")
  factors:
    label: Modificateurs
    formula: =join((m.short for m in modifiers if troop in m.who.members and going in m.goings), " ; ")
  results:
    label: Résultats
    formula: =join((o.short for o in outcomes if troop in o.who.members and going in o.goings), " ; ")
  move: {label: Mouvement, formula: '=limits if limits != "" else "–"'}
  fight:
    label: Combat
    formula: >-
      =join((part for part in [factors, results] if part != ""), " ; ") if factors + results != "" else "–"
  text: {label: Tous les effets, formula: '=move + " ; " + fight'}
