title: Joueurs
help: Une ligne par joueur ; un nouveau venu s’ajoute à la suite, à tout moment.
blank_rows: 12
columns:
  name: {type: text, label: Joueur, help: "Le nom de son armée ou de son peuple : Nains, Orques…"}
