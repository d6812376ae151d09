# Ours, in the place of figure 3 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
frame: [[-900, -480], [1150, 460]]
background: sand
shapes:
  - {box: [[=fortified_above * 0.4, -420], [=fortified_above * 0.4 + medium_from, -90]], colour: green, pattern: grid, label: Champs}
  - {box: [[=-fortified_above * 0.4, -250], [=fortified_above * 0.4, 200]], colour: red, key: BUA}
  - {line: [[-900, 0], [1150, 0]], size: =road_width, colour: brown, key: "Route, {{ road_width }} pas au plus"}
  - {line: [[0, -250], [0, 200]], size: =road_width, colour: white, key: Route intérieure}
  - {line: [[=-fortified_above * 0.4, 0], [=fortified_above * 0.4, 0]], size: =road_width, colour: white}
  - measure: [[=-fortified_above / 2, 310], [=fortified_above / 2, 310]]
    label: Plus de {{ fortified_above }} pas, et il faut fortifier
