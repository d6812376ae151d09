title: Marqueurs de commandement
columns:
  id: text
  name: {type: text, label: Recto}
  reverse: {type: text, label: Verso}
  copies: {type: integer, label: Exemplaires}
  colour: {type: text, hidden: yes}
  icon: {type: text, hidden: yes}
  reverse_icon: {type: text, hidden: yes}
rows:
  - {id: point, name: PA, reverse: Dépensé, copies: 24,
     colour: "#8a5f14", icon: dice, reverse_icon: dice}
  - {id: ally, name: Allié non fiable, reverse: Allié activé, copies: 4,
     colour: "#35633a", icon: doubt, reverse_icon: activate-ally}
  - {id: general, name: Général au contact, reverse: Général éliminé, copies: 8,
     colour: "#4d535c", icon: swords, reverse_icon: skull}
  - {id: flank, name: Marche de flanc, reverse: Dés redistribués, copies: 4,
     colour: "#5d3f7d", icon: flank, reverse_icon: reallocate}
