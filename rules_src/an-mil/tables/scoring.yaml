title: Décompte final
columns:
  id: text
  name: {type: text, label: À ajouter au prestige}
  points: {type: prose, label: PV}
rows:
  - {id: city, name: Par cité tenue directement, points: "{{ signed(city_score) }}"}
  - {id: vassal-city, name: Par cité d’un vassal direct, points: "{{ signed(vassal_city_score) }}"}
  - {id: vassal, name: Si l’on est vassal d’un autre joueur, points: "{{ signed(vassal_score) }}"}
