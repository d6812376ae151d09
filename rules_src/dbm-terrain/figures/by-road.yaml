# Ours, in the place of figure 12 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
shapes:
  - {box: [[0, 0], [=table_length, =table_width]], colour: sand, cells: [=sectors_along, =sectors_across]}
  - {box: [[=shore_near - 100, 0], [=shore_near - 100 + bank_min, =table_width]], colour: yellow}
  - line:
      - [=table_length, =table_width - river_margin - 200]
      - [=table_length * 0.85, =table_width - river_margin - 200]
      - [=table_length * 0.55, =table_width * 0.6]
      - [=table_length * 0.3, =table_width - river_margin - 200]
      - [=shore_near - 150, =table_width - river_margin - 180]
    size: =river_width * 0.6
    smooth: yes
    colour: blue
  - {text: [=table_length - 480, =table_width - river_margin - 30], label: Rivière (D)}
  - {box: [[0, 0], [=shore_near - 100, =table_width]], colour: blue, label: WW (D)}
  - box: [[=table_length / 2 - 250, =deployment_depth], [=table_length / 2 + 250, =deployment_depth + 400]]
    colour: red
    pattern: grid
  - {text: [=table_length / 2 - 540, =deployment_depth + 300], label: BUA (D)}
  - {line: [[=table_length / 2, 0], [=table_length / 2, =table_width]], size: =road_width, colour: brown}
  - {text: [=table_length / 2 + 360, =table_width - 220], label: Route (A), bold: yes}
  - {blob: [=table_length - 600, 750], size: =(medium_to + feature_max) / 2, colour: brown, pattern: dots, label: Colline (A), bold: yes}
  - {blob: [=shore_near + 380, 400], size: =medium_from * 0.9, colour: brown, pattern: dots, key: Colline escarpée}
