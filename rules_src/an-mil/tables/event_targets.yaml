title: Sur qui tombe un événement
columns:
  id: text
  name: {type: text, label: Cible}
  colour: {type: text, hidden: yes}
rows:
  - {id: self, name: Contre vous, colour: "#33466f"}
  - {id: rival, name: Contre un adversaire, colour: "#8c2a2a"}
