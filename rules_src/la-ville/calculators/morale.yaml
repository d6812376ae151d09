title: Tests de moral à découvert
help: Les tests que l’événement « À découvert » impose à une unité surprise dehors.
inputs:
  inches:
    type: number
    min: 0
    unit: pouces
    label: Distance
    help: Jusqu’au plus proche bâtiment qui a une pièce libre et que l’unité atteindrait sans traverser d’ennemi.
outputs:
  tests: {label: Tests de moral, formula: "=min(morale_most, ceil(inches / morale_step))"}
warnings:
  - when: =inches == 0
    say: Une unité qui occupe un bâtiment n'est pas concernée.
