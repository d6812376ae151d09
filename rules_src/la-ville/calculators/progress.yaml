title: Au fil de la campagne
help: Les victoires et les secteurs d’un camp, après une bataille donnée.
rule: sequence
inputs:
  side: {type: sides, label: Camp}
  battle: {type: integer, min: 0, label: Bataille, help: 0 pour le début de la campagne.}
outputs:
  wins:
    label: Batailles gagnées
    formula: =count(e for e in journal if e.victor == side and e.number <= battle)
  taken:
    label: Secteurs de l’attaquant
    hidden: yes
    formula: =last((e.sectors for e in journal if e.played and e.in_town and e.number <= battle), default=0)
  held: {label: Secteurs tenus, formula: '=taken if side == "attacker" else sector_count - taken'}
