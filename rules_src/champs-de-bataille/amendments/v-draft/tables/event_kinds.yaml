title: Sortes d’événements
columns:
  id: text
  name: {type: text, label: Événement, unique: yes}
  for_ally: {type: boolean, label: Touche la fiabilité}
rows:
  - {id: general-lost, name: Général éliminé}
  - {id: arrival, name: Marche de flanc arrivée}
  - {id: new-allocation, name: Nouvelle répartition}
  - {id: unreliable, name: Allié non fiable, for_ally: yes}
  - {id: enemy-near, name: "Fiable : ennemi proche", for_ally: yes}
  - {id: shot-at, name: "Fiable : pris sous un tir", for_ally: yes}
  - {id: enemy-demoralised, name: "Fiable : ennemi démoralisé", for_ally: yes}
