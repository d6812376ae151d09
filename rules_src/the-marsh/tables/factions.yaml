title: Factions
columns:
  id: text
  name: {type: text, label: Faction}
  colour: {type: text, hidden: yes}
rows:
  - {id: wardens, name: Wardens, colour: "#8a3d17"}
  - {id: drowned, name: Drowned, colour: "#1d5752"}
