title: Les trois praticabilités
columns:
  id: text
  name: {type: text, label: Praticabilité}
  adjective: {type: text, hidden: yes}
  rear_support: {type: boolean, label: Soutien arrière}
rows:
  - {id: GGo, name: Dégagé, adjective: dégagé, rear_support: yes}
  - {id: RGo, name: Accidenté, adjective: accidenté, rear_support: yes}
  - {id: DGo, name: Difficile, adjective: difficile, rear_support: no}
