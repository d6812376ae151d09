title: Modifiers to hit
columns:
  id: text
  name: {type: text, label: Situation}
  bonus: {type: integer, label: Die, format: signed}
rows:
  - {id: cover, name: Shooting at a unit in cover, bonus: -1}
  - {id: shaken, name: The attacker is shaken, bonus: -1}
  - {id: bank, name: Fighting from a bank against a unit below, bonus: +1}
