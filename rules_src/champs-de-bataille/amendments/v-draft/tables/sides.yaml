title: Camps
columns:
  id: text
  name: {type: text, label: Camp, unique: yes}
rows:
  - {id: blue, name: Bleu}
  - {id: red, name: Rouge}
