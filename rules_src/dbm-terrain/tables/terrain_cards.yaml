# Ce que les cartes ajoutent au tableau des terrains. Une case vide ne s’imprime pas.
title: Cartes des terrains
from: terrains
columns:
  own_going: {label: Praticabilité, formula: =row.going if row.special else None}
  camel_going: {label: Pour les chameaux, formula: =row.camels}
  ambush_in: {label: Embuscade dedans, formula: '="aucune" if row.ambush == "nobody" else row.ambush.name'}
  ambush_behind: {label: Embuscade derrière, formula: =row.masks}
  sight:
    label: Détection
    formula: >-
      ="depuis le bord" if row.seen_from_edge else None if row.seen_at == None else distance(paces=row.seen_at).short
  fighting:
    hidden: yes
    formula: >-
      =[m for m in card_modifiers if (row == "river" if m.row.in_river or m == "riverbank"
      else row.hill if m == "uphill" else row.going != None and row.going in m.row.goings)]
  colour:
    hidden: yes
    formula: >-
      ="#27567d" if row.special else "#4a7030" if row.going == "GGo" else "#8a5f14" if row.going == "RGo" else "#7d3524"
  section:
    hidden: yes
    formula: >-
      =row.id if row.special
      else "good-going" if row.going == "GGo" else "rough-going" if row.going == "RGo" else "difficult-going"
