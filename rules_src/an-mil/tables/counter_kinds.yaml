title: Sortes de pions
columns:
  id: text
  name: {type: text, label: Recto}
  reverse: {type: text, label: Verso}
  copies: {type: integer, label: Exemplaires}
rows:
  - {id: army, name: Armée, reverse: Assiège, copies: 1}
  - {id: contingent, name: Contingent, reverse: Assiège, copies: 2}
  - {id: city, name: Cité, reverse: Assiégée, copies: 7}
  - {id: vassal, name: Vassal, reverse: Vassal, copies: 3}
  - {id: ban, name: Excommunié, reverse: Trêve de Dieu, copies: 4}
  - {id: revolt, name: Révolte, reverse: Assiégée, copies: 3}
  - {id: invasion, name: Invasion, reverse: Invasion, copies: 2}
  - {id: year, name: Année, reverse: Année, copies: 1}
