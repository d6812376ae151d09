title: Scenarios
dice: d6
columns:
  id: text
  roll: {type: roll, label: Die}
  name: {type: text, label: Scenario}
  tide: {type: tides, label: First tide}
rows:
  - {id: traps, roll: 1-2, name: The Eel Traps, tide: low}
  - {id: bell, roll: 3-4, name: The Sunken Bell, tide: ebb}
  - {id: causeway, roll: 5-6, name: The Causeway, tide: flood}
