title: Dé de traversée
dice: d6
columns:
  id: text
  name: {type: text, label: Issue}
  roll: {type: roll, label: Dé}
  effect: {type: prose, label: Résultat}
  odds: {label: Élément, format: percent, formula: '=chance(dice("d6") in roll)'}
  general_odds: {label: Général, format: percent, formula: '=chance(dice("d6") + crossing_general in roll)'}
rows:
  - {id: destroyed, name: Détruit, roll: 1, effect: L'élément est détruit.}
  - {id: blocked, name: Bloqué, roll: 2-4, effect: "Nul ne passe dans les {{ crossing_closed }} pas durant cette phase."}
  - {id: crosses, name: Passe, roll: 5+, effect: L'élément passe.}
