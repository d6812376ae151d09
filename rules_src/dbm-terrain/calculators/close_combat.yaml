title: Terrain et combat rapproché
help: Le modificateur que le terrain donne à un élément. Refaites le calcul pour son adversaire.
inputs:
  troop: {type: troops, label: Troupe, help: L’élément dont on cherche le modificateur.}
  terrain:
    type: terrains
    label: Son terrain
    help: En rase campagne ou sur une plage, prenez les champs ouverts. Sur une route, prenez le terrain traversé.
  enemy_on_foot: {type: boolean, default: no, label: Contre des piétons, help: L’adversaire combat à pied.}
  uphill: {type: boolean, default: no, label: Plus haut, help: L’élément domine son adversaire sur une colline.}
  enemy_terrain:
    type: terrains
    optional: yes
    label: Terrain de l’adversaire
    help: À remplir pour un monté qui touche le front de son adversaire.
  riverbank:
    type: boolean
    default: no
    label: Défend une berge
    help: Ne cochez pas face à un pont ou à un gué routier.
  crossing:
    type: boolean
    default: no
    label: Franchit une rivière
    help: Ne cochez pas sur un pont ou un gué routier.
  rampart:
    type: boolean
    default: no
    label: Tient un périmètre fortifié
    help: L’élément défend les fortifications d’une BUA.
outputs:
  going:
    label: Praticabilité pour cette troupe
    formula: >-
      =goings["GGo"] if rampart or terrain.going == None
      else terrain.for_camels if troop.camel
      else terrain.for_camel_baggage if troop.camel_baggage
      else terrain.going
  enemy_going:
    label: Praticabilité du terrain adverse pour cette troupe
    hidden: yes
    formula: >-
      =goings["GGo"] if enemy_terrain == None or enemy_terrain.going == None
      else enemy_terrain.for_camels if troop.camel
      else enemy_terrain.going
  advantage:
    label: Bonus
    format: signed
    formula: >-
      =max(modifiers["uphill"].bonus if uphill else 0, modifiers["riverbank"].bonus if riverbank else 0)
  penalty:
    label: Malus
    format: signed
    formula: >-
      =min((m.bonus for m in modifiers
      if m.bonus < 0 and troop in m.who.members and (enemy_on_foot or not m.against_foot)
      and (crossing if m.in_river else (going in m.goings or (m.enemy_ground and enemy_going in m.goings)))),
      default=0)
  modifier: {label: Modificateur de terrain, format: signed, formula: =advantage + penalty}
  rear_support:
    label: Le terrain permet le soutien arrière
    formula: =going.rear_support and not rampart
warnings:
  - when: =terrain == "waterway"
    say: Seuls les éléments navals vont sur une Waterway. Le calcul suppose un terrain dégagé.
  - when: =terrain == "road" or enemy_terrain == "road"
    say: Au combat, une route ne compte pas. Choisissez le terrain qu'elle traverse.
  - when: =uphill and not terrain.hill and terrain != "bua"
    say: Le bonus de hauteur suppose une colline.
  - when: =crossing and riverbank
    say: Un élément ne peut à la fois franchir la rivière et en défendre la berge.
  - when: =rampart and terrain != "bua"
    say: Le périmètre fortifié est celui d'une BUA.
  - when: =troop.wheeled and going in movement["barred"].goings
    say: Cette troupe n'entre en terrain difficile que par une route.
