# For print only: averaged_dice, read backwards.
title: "Moyenne : les PA selon la somme des dés"
inputs:
  corps: {type: integer, label: Corps, min: 2, help: Le nombre de corps qui jouent à la moyenne.}
  points: {type: integer, label: PA de chaque corps, min: 1, max: =die_faces, help: La moyenne arrondie en dessous.}
outputs:
  sums:
    label: Somme des dés
    formula: '=f"{points * corps}" + ("" if points == die_faces else f"–{(points + 1) * corps - 1}")'
