# Ours, in the place of figure 6 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
shapes:
  - {box: [[0, 0], [=table_length, =table_width]], colour: sand}
  - {box: [[=river_margin, 0], [=river_reach, =table_width]], colour: green, key: Couloirs de l'attaquant}
  - {box: [[=table_length - river_reach, 0], [=table_length - river_margin, =table_width]], colour: green}
  - {box: [[0, 0], [=river_margin, =table_width]], colour: grey, pattern: stripes, key: Interdit à la première}
  - {box: [[=table_length - river_margin, 0], [=table_length, =table_width]], colour: grey, pattern: stripes}
  - {line: [[=river_reach, =river_margin], [=table_length, =river_margin]], dashed: yes, key: Limites de la seconde}
  - {line: [[=river_reach, =table_width - river_margin], [=table_length, =table_width - river_margin]], dashed: yes}
  - line:
      - [=table_length, =table_width / 2]
      - [=table_length * 0.85, =table_width / 2]
      - [=table_length * 0.62, =river_margin + 300]
      - [=table_length * 0.42, =table_width / 2]
      - [=(river_margin + river_reach) / 2, =table_width / 2]
    size: =river_width * 0.6
    smooth: yes
    colour: blue
    label: Seconde
  - line:
      - [=river_margin + 250, 0]
      - [=river_margin + 220, =table_width * 0.2]
      - [=(river_margin + river_reach) / 2, =table_width / 2]
      - [=river_reach - 200, =table_width * 0.8]
      - [=river_reach - 220, =table_width]
    size: =river_width
    smooth: yes
    colour: blue
  - arrow: [[=river_reach + 200, =table_width - river_margin / 2], [=river_reach - 90, =table_width - river_margin / 2]]
  - {text: [=river_reach + 500, =table_width - river_margin / 2], label: Première}
  - {measure: [[=river_margin, -110], [0, -110]], label: "{{ river_margin }}"}
  - {measure: [[=table_length, -110], [=table_length - river_reach, -110]], label: "{{ river_reach }}"}
  - {measure: [[=table_length * 0.55, 0], [=table_length * 0.55, =river_margin]], label: "{{ river_margin }}"}
