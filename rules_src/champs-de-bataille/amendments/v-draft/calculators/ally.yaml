title: Fiabilité d’un corps allié
help: "Un allié retrouve-t-il sa fiabilité ? Si ce n’est pas par le dé, notez-le dans « Événements »."
inputs:
  activated: {type: boolean, label: Activé au tour précédent, default: no, help: Le général en chef a payé l’activation au tour précédent.}
  roll: {type: integer, label: Dé de PA du corps, optional: yes, min: 1, max: =die_faces, help: Le dé de ce tour.}
  enemy_distance: {type: integer, label: Ennemi le plus proche, unit: hex, optional: yes, min: 1, help: Sa distance à la plus proche unité du corps.}
  shot_at: {type: boolean, label: Pris sous un tir, default: no, help: L’ennemi a tiré sur une unité du corps.}
  enemy_demoralised: {type: boolean, label: Corps ennemi démoralisé, default: no, help: Un corps adverse vient d’être démoralisé.}
outputs:
  reliable:
    label: Redevient fiable
    formula: >-
      =shot_at or enemy_demoralised or (enemy_distance != None and enemy_distance <= ally_enemy_range)
      or (activated and roll != None and roll >= ally_roll)
warnings:
  - when: =activated and roll == None and not reliable
    say: Le corps a été activé ; indiquez son dé de PA.
  - when: =not reliable and roll != None and roll >= ally_roll
    say: Ce dé ne compte que si le général en chef a payé l’activation au tour précédent.
