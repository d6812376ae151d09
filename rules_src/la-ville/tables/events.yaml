title: Événements
help: L’effet de chaque tête, si la seconde carte la confirme. Cochez les événements déjà survenus.
deck: faces
columns:
  id: text
  roll: {type: roll, label: Carte}
  name: {type: text, label: Événement}
  effect: {type: prose, label: Effet pour l’unité activée}
  happened:
    type: boolean
    entry: yes
    label: Survenu
    help: À cocher dès qu’il a eu lieu, car il ne reviendra pas dans cette bataille.
  odds:
    label: Chance
    formula: =chance(card(1) in roll) * confirm_odds
    format: percent
    hidden: yes
rows:
  - id: tunnels
    roll: R♣ R♦
    name: Souterrains
    effect: >-
      Un vieux plan révèle des galeries oubliées. L'unité peut gagner aussitôt une pièce de rez-de-chaussée vide de
      toute unité, à {{ tunnel_range }} pouces au plus.
  - id: fragile
    roll: R♠ R♥
    name: Murs fragiles
    effect: >-
      Le bâtiment de l'unité (si elle est dehors, celui de l'unité amie la plus proche) est fragile : couvert léger
      seulement contre les tirs du dehors, et {{ fragile_damage }} dégât d'artillerie suffit à abattre une pièce.
  - id: enemy-fire
    roll: D♣ D♦
    name: Feu chez l’ennemi
    effect: >-
      Combats, accident ou sabotage : un incendie éclate dans le bâtiment où se tient l'unité ennemie la plus proche.
  - id: friendly-fire
    roll: D♠ D♥
    name: Feu chez soi
    effect: >-
      Combats, accident ou sabotage : un incendie éclate dans le bâtiment de l'unité (si elle est dehors, dans celui
      de l'unité amie la plus proche).
  - id: steadfast
    roll: V♣ V♦
    name: À l’abri des murs
    effect: >-
      Si elle occupe un bâtiment, l'unité a le droit d'ignorer {{ ignored_tests }} test de moral. Elle perd ce droit
      en sortant du bâtiment, ou dès l'événement suivant.
  - id: exposed
    roll: V♠ V♥
    name: À découvert
    effect: >-
      Si elle est dehors, l'unité passe un test de moral par tranche, même entamée, de {{ morale_step }} pouces
      jusqu'au plus proche bâtiment accessible, et {{ morale_most }} au plus (voir [[exposed]]).
