# Seul le regroupement des troupes est saisi. Les cases viennent de movement, modifiers et outcomes.
title: Chaque troupe dans chaque terrain
columns:
  id: text
  members: {type: [troops], label: Membres, unique: yes, hidden: yes}
  sample: {hidden: yes, formula: =last(t for t in members)}
  troop_list: {label: Troupes, formula: '=join((t.short for t in members), ", ")'}
  good: {label: Combat en GGo, formula: '=effects(troop=sample, going="GGo").fight'}
  rough_move: {label: Marche en RGo, formula: '=effects(troop=sample, going="RGo").move'}
  rough: {label: Combat en RGo, formula: '=effects(troop=sample, going="RGo").fight'}
  difficult_move: {label: Marche en DGo, formula: '=effects(troop=sample, going="DGo").move'}
  difficult: {label: Combat en DGo, formula: '=effects(troop=sample, going="DGo").fight'}
warnings:
  - when: >-
      =any(any(effects(troop=t, going=g).text != effects(troop=sample, going=g).text for g in goings) for t in members)
    say: Ces troupes ne subissent plus les mêmes effets. Donnez-leur des lignes séparées.
rows:
  - {id: heavy-mounted, members: [El, Kn]}
  - {id: cavalry, members: [Cv]}
  - {id: light-horse, members: [LH]}
  - {id: camels, members: [Cm]}
  - {id: heavy-chariots, members: [Kn-chariot]}
  - {id: light-chariots, members: [Cv-chariot]}
  - {id: expendables, members: [Exp]}
  - {id: close-order, members: [Sp, Pk, Hd-O]}
  - {id: swordsmen, members: [Bd, Wb-S, Wb-O]}
  - {id: loose-order, members: [Ax, Bw, Wb-F, Hd-other]}
  - {id: psiloi, members: [Ps]}
  - {id: artillery, members: [Art]}
  - {id: wagons, members: [WWg, Bge-wheeled]}
  - {id: portable, members: [Art-X, Bge-Cm, Bge]}
