title: Pièces
help: Une ligne par pièce. Pendant la partie, notez son dernier occupant ou sa destruction.
key: none
blank_rows: 60
columns:
  building: {type: buildings, label: Bâtiment, help: "Une ligne par pièce, même si personne n’y est entré."}
  storey: {type: integer, min: 0, default: 0, label: Étage, help: 0 pour le rez-de-chaussée.}
  occupant:
    type: sides
    optional: yes
    label: Dernier occupant
    help: Le dernier camp à y avoir placé une unité. À laisser vide si personne n’y est entré.
  destroyed:
    type: boolean
    label: Détruite
    help: À cocher si l’artillerie l’a abattue. Les étages supérieurs tombent avec elle.
  standing:
    label: Debout
    formula: >-
      =not destroyed and not building.ruined
      and not any(r.destroyed for r in rooms if r.building == building and r.storey < storey)
  holder:
    label: Tenue par
    formula: >-
      =None if not standing
      else occupant if occupant != None
      else sides["attacker"] if building.sector.held_at_start
      else sides["defender"]
warnings:
  - when: =storey >= building.floors
    say: "{{ building }} n'a pas d'étage {{ storey }}. Le rez-de-chaussée porte le numéro 0."
  - when: =building.ruined and occupant != None
    say: "{{ building }} est en ruines : cette pièce ne compte pour personne."
