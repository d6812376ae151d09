# Ours, in the place of figure 5 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
# The bends run 3 across for 4 up, which makes the course exactly as long as the rule allows.
shapes:
  - line:
      - [0, 0]
      - [=table_width * (0.375 * (river_meander - 1)), =table_width * (river_meander - 1) / 2]
      - [=table_width * (0.5 - 0.375 * (river_meander - 1)), =table_width * (river_meander - 1) / 2]
      - [=table_width * (0.5 + 0.375 * (river_meander - 1)), =-table_width * (river_meander - 1) / 2]
      - [=table_width * (1 - 0.375 * (river_meander - 1)), =-table_width * (river_meander - 1) / 2]
      - [=table_width, 0]
    size: =river_width
    colour: blue
  - {measure: [[0, 0], [=table_width, 0]]}
  - text: [=table_width + 650, 0]
    label: Ligne droite entre<br>les extrémités
  - line: [[0, =-table_width * (river_meander - 1) / 2 - 330], [=table_width * river_meander, =-table_width * (river_meander - 1) / 2 - 330]]
    size: =river_width
    colour: blue
  - measure: [[=table_width * river_meander, =-table_width * (river_meander - 1) / 2 - 520], [0, =-table_width * (river_meander - 1) / 2 - 520]]
    label: "Cours déroulé : {{ table_width * river_meander }} pas au plus"
