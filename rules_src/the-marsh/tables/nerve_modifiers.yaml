title: Modifiers to nerve
columns:
  id: text
  name: {type: text, label: The unit is}
  bonus: {type: integer, label: Dice, format: signed}
rows:
  - {id: battered, name: Battered, bonus: -2}
  - {id: stranded, name: "Breathless, at low water", bonus: -1}
  - {id: steadfast, name: Steadfast, bonus: +2}
