# Ours, in the place of figure 3 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
frame: [[-900, -460], [1150, 460]]
background: sand
shapes:
  - box: [[=fortified_above / 2, -400], [=fortified_above / 2 + medium_from, -90]]
    colour: green
    pattern: stripes
    label: Champs
  - {box: [[=-fortified_above / 2, -280], [=fortified_above / 2, 220]], colour: red, pattern: grid, key: BUA}
  - {line: [[-900, 0], [1150, 0]], size: =road_width, colour: brown, key: "Route, {{ road_width }} pas au plus"}
  - {line: [[0, -280], [0, 220]], size: =road_width, colour: white, key: Route intérieure}
  - {line: [[=-fortified_above / 2, 0], [=fortified_above / 2, 0]], size: =road_width, colour: white}
  - measure: [[=-fortified_above / 2, 300], [=fortified_above / 2, 300]]
    label: "Sans fortifications : {{ fortified_above }} pas au plus"
