title: Traversée
help: Pour chaque route maritime empruntée, dit si la tempête se lève et ce qu’elle coûte.
inputs:
  army: {type: integer, label: Éléments embarqués, min: 1, max: =full_army}
  roll: {type: integer, label: Dé de traversée, min: 1, max: 6, help: Un d6 par route maritime.}
  damage: {type: integer, optional: yes, label: Dé de pertes, min: 1, max: 6, help: "Un second d6, en cas de tempête seulement."}
outputs:
  storm: {label: Tempête, formula: =roll == storm_roll}
  lost: {label: Pertes, unit: éléments, formula: '=0 if not storm else None if damage == None else min(army, damage)'}
  army_after: {label: Troupes restantes, unit: éléments, formula: =None if lost == None else army - lost}
warnings:
  - when: =storm and damage == None
    say: Une tempête se lève ; lancez le dé de pertes.
  - when: =storm and damage != None
    say: Retirez d’abord un élément monté, puis achevez le voyage ou rentrez à votre point de départ.
