# Les lignes sont dans unites.csv, qui s'ouvre dans un tableur. Ce fichier-ci décrit ses colonnes.
title: Unités
columns:
  # La colonne `name` donne son nom à chaque ligne ; `label` est l'en-tête imprimé.
  name: {type: text, label: Unité}
  catégorie: text
  mouvement: {type: integer, unit: cm}
  attaque: integer
  coût: {type: integer, unit: pts}
  # Une formule commence par = et calcule toute la colonne.
  touche: =chance(dice("d6") + attaque >= seuil)
  notes: text
