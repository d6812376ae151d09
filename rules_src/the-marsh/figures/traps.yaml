# Points are [across, up], in inches. Those that start with = follow the values of game.yaml.
note: "Each square is {{ table_side / 3 }}″ across. Starting zones are {{ zone_depth }}″ deep."
frame: [[0, 0], [=table_side, =table_side]]
shapes:
  - {box: [[0, 0], [=table_side, =table_side]], cells: [3, 3], colour: "#e4e8cd", key: Marsh}
  - {box: [[0, 0], [=table_side, =zone_depth]], colour: orange, pattern: stripes, dashed: yes, key: Starting zone}
  - {box: [[0, =table_side - zone_depth], [=table_side, =table_side]], colour: orange, pattern: stripes, dashed: yes}
  - {line: "-2 16; 6 18; 12 20; 18 18; 24 16; 30 18; 38 20", size: 4, smooth: yes, colour: blue, key: Creek}
  - {blob: [12, 12], size: 8, colour: "#e8cf9c", key: Bank}
  - {blob: [24, 24], size: 8, colour: "#e8cf9c"}
  - {blob: [28, 11], size: 7, colour: green, pattern: dots, key: Reeds}
  - {blob: [8, 25], size: 7, colour: green, pattern: dots}
  - {place: [=table_side / 2 - trap_spacing, =table_side / 2], size: 4, colour: red, key: Eel trap}
  - {place: [=table_side / 2, =table_side / 2], size: 4, colour: red}
  - {place: [=table_side / 2 + trap_spacing, =table_side / 2], size: 4, colour: red}
