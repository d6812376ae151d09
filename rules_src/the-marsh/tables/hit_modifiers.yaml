title: Modifiers to hit
columns:
  id: text
  name: {type: text, label: Situation}
  bonus: {type: integer, label: Die, format: signed}
rows:
  - {id: cover, name: Shooting at a unit in cover, bonus: -1}
  - {id: shaken, name: The attacker is shaken, bonus: -1}
  - {id: bank, name: Striking from a bank at a unit that is off it, bonus: +1}
