# Ours, in the place of figure 11 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
shapes:
  - {box: [[0, 0], [=table_length, =table_width]], colour: sand, cells: [=sectors_along, =sectors_across]}
  - {box: [[=shore_near - 100, 0], [=shore_near - 100 + bank_min, =table_width]], colour: yellow}
  - line:
      - [=table_length, =table_width / 2 - 150]
      - [=table_length - river_margin / 2, =table_width / 2 - 150]
      - [=table_length - (river_margin + river_reach) / 2, =table_width / 2]
    size: =river_width * 0.6
    smooth: yes
    colour: blue
  - {text: [=table_length - 350, =table_width / 2 - 440], label: Affluent<br>(D)}
  - line:
      - [=table_length - river_reach + 220, 0]
      - [=table_length - river_reach + 180, =table_width * 0.2]
      - [=table_length - (river_margin + river_reach) / 2, =table_width / 2]
      - [=table_length - river_margin - 180, =table_width * 0.8]
      - [=table_length - river_margin - 200, =table_width]
    size: =river_width * 0.8
    smooth: yes
    colour: blue
    label: Rivière (A)
    bold: yes
  - {box: [[0, 0], [=shore_near - 100, =table_width]], colour: blue, label: WW (D)}
  - box: [[=shore_near - 100, =table_width / 2 - 200], [=shore_near + 520, =table_width / 2 + 200]]
    colour: red
    pattern: grid
    label: BUA (D)
  - {measure: [[=table_length - river_margin, =table_width + 110], [=table_length, =table_width + 110]], label: "{{ river_margin }} au moins"}
  - {measure: [[=table_length, -110], [=table_length - river_reach, -110]], label: "{{ river_reach }} au plus"}
