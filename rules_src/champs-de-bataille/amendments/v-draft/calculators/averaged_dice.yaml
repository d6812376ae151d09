title: PA à la moyenne
inputs:
  total: {type: integer, label: Somme des dés, min: 2, help: Le total des dés attribués aux corps qui jouent à la moyenne.}
  corps: {type: integer, label: Corps, min: 2, help: Le nombre de ces corps.}
outputs:
  points: {label: PA de chaque corps, formula: =floor(total / corps)}
warnings:
  - when: =not corps <= total <= corps * die_faces
    say: Cette somme est impossible avec un dé par corps.
