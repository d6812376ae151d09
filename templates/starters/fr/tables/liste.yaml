# Avec `blank_rows`, ce sont les joueurs qui remplissent les lignes, dans le classeur.
title: Liste
help: Choisissez vos unités, une sorte par ligne.
blank_rows: 12
columns:
  unité: unites
  nombre: {type: integer, min: 1, default: 1}
  points: =unité.coût * nombre
