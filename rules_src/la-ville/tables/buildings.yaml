title: Bâtiments
help: Une ligne par bâtiment, à la mise en place. Cochez à la fin ceux qui brûlent.
blank_rows: 24
columns:
  name: {type: text, label: Bâtiment, help: Un nom ou un numéro que ne porte aucun autre bâtiment.}
  sector: {type: sectors, label: Secteur, help: Le secteur où il se trouve tout entier.}
  floors: {type: integer, min: 1, default: 1, label: Niveaux, help: Rez-de-chaussée compris.}
  burning: {type: boolean, label: En feu, help: À cocher s’il brûle à la fin du dernier tour.}
  ruined: {type: boolean, label: En ruines, help: À cocher s’il a brûlé lors d’un assaut précédent.}
  listed: {label: Pièces, formula: =count(r for r in rooms if r.building == name)}
  attacker_rooms:
    label: Pièces de l’attaquant
    formula: =count(r for r in rooms if r.building == name and r.holder == "attacker")
  defender_rooms:
    label: Pièces du défenseur
    formula: =count(r for r in rooms if r.building == name and r.holder == "defender")
  holder:
    label: Tenu par
    formula: >-
      =None if attacker_rooms + defender_rooms == 0
      else sides["attacker"] if building(attacker_rooms=attacker_rooms, defender_rooms=defender_rooms).attacker_holds
      else sides["defender"]
  ruined_next: {label: En ruines au prochain assaut, formula: =ruined or burning}
warnings:
  - when: =not ruined and listed == 0
    say: Aucune pièce n'est inscrite pour ce bâtiment, qui ne compte donc pour personne.
  - when: =not ruined and 0 < listed < floors
    say: "Ce bâtiment a {{ floors }} niveaux, mais moins de pièces inscrites."
  - when: =ruined and burning
    say: "Ce bâtiment est déjà en ruines : ne cochez pas « En feu »."
