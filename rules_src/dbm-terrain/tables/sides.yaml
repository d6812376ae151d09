title: Camps
columns:
  id: text
  name: {type: text, label: Camp}
rows:
  - {id: attacker, name: Attaquant}
  - {id: defender, name: Défenseur}
