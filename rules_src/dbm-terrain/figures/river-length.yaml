# Ours, in the place of figure 5 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
# The bends are just deep enough to bring the course within a few hundredths of the length that the rule allows.
shapes:
  - line:
      - [0, 0]
      - [=table_width * 1/8, =(river_meander - 0.69) * table_width * 0.155]
      - [=table_width * 2/8, 0]
      - [=table_width * 3/8, =-(river_meander - 0.69) * table_width * 0.155]
      - [=table_width * 4/8, 0]
      - [=table_width * 5/8, =(river_meander - 0.69) * table_width * 0.155]
      - [=table_width * 6/8, 0]
      - [=table_width * 7/8, =-(river_meander - 0.69) * table_width * 0.155]
      - [=table_width, 0]
    size: =river_width
    smooth: yes
    colour: blue
  - {line: [[0, 0], [=table_width, 0]], dashed: yes}
  - measure: [[0, =table_width * river_meander * 0.16], [=table_width, =table_width * river_meander * 0.16]]
    label: "Ligne droite : {{ table_width }} pas"
  - line: [[0, =-table_width * river_meander * 0.18], [=table_width * river_meander, =-table_width * river_meander * 0.18]]
    size: =river_width
    colour: blue
  - measure:
      - [=table_width * river_meander, =-table_width * river_meander * 0.18 - river_width]
      - [0, =-table_width * river_meander * 0.18 - river_width]
    label: "Cours déroulé : {{ table_width * river_meander }} pas au plus"
