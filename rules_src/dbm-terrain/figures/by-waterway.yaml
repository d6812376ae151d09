# Ours, in the place of figure 10 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
shapes:
  - {box: [[0, 0], [=table_length, =table_width]], colour: sand, cells: [=sectors_along, =sectors_across]}
  - {box: [[=shore_near - 100, 0], [=shore_near - 100 + bank_min, =table_width]], colour: yellow}
  - line:
      - [=table_length, =table_width - river_margin - 250]
      - [=table_length * 0.85, =table_width - river_margin - 250]
      - [=table_length * 0.6, =table_width * 0.56]
      - [=table_length * 0.35, =table_width - river_margin - 200]
      - [=shore_near - 150, =table_width - river_margin - 220]
    size: =river_width * 0.6
    smooth: yes
    colour: blue
    label: Rivière (D)
  - {box: [[0, 0], [=shore_near - 100, =table_width]], colour: blue, label: WW (A), bold: yes}
  - box: [[=shore_near - 100, =deployment_depth + 80], [=shore_near + 520, =deployment_depth + 480]]
    colour: red
    pattern: grid
    label: BUA (D)
  - box: [[=table_length - 970, 300], [=table_length - 350, 700]]
    dashed: yes
    label: ou ici
    key: Autre emplacement de la BUA
