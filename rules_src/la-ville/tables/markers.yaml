title: Marqueurs
columns:
  id: text
  name: {type: text, label: Recto}
  reverse: {type: text, label: Verso}
  copies: {type: integer, label: Exemplaires}
  colour: {type: text, hidden: yes}
  icon: {type: text, hidden: yes}
  reverse_icon: {type: text, hidden: yes}
rows:
  - {id: control, name: Attaquant, reverse: Défenseur, copies: 48, colour: "#8a2f1b", icon: swords, reverse_icon: tower}
  - {id: damage, name: Dégât, reverse: Détruite, copies: 16, colour: "#4d535c", icon: burst, reverse_icon: ruins}
  - {id: fire, name: Incendie, reverse: Ruines, copies: 12, colour: "#a3540f", icon: fire, reverse_icon: ruins}
  - {id: event, name: Fragile, reverse: À l’abri, copies: 4, colour: "#2c5a5e", icon: fragile, reverse_icon: steadfast}
