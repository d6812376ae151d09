title: Couvert de la cible
columns:
  id: text
  name: {type: text, label: Cible}
  protection: {type: text, label: Couvert}
rows:
  - {id: outside, name: "Dans un bâtiment, visée du dehors", protection: Lourd}
  - {id: fragile, name: "Dans un bâtiment fragile, visée du dehors", protection: Léger}
  - {id: inside, name: Dans le même bâtiment que le tireur, protection: Léger}
  - {id: ruins, name: Dans des ruines, protection: Lourd}
