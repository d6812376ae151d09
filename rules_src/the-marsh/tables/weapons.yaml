title: Weapons
columns:
  id: text
  name: {type: text, label: Weapon}
  range: {type: integer, optional: yes, unit: '"'}  # blank for a hand weapon
  dice: integer
  bite: {type: integer, format: signed}
  traits: {type: [keywords], label: Keywords}
