note: "Each square is {{ table_side / 3 }}″ across. Starting zones are {{ zone_depth }}″ deep."
frame: [[0, 0], [=table_side, =table_side]]
shapes:
  - {box: [[0, 0], [=table_side, =table_side]], cells: [3, 3], colour: "#e4e8cd", key: Marsh}
  - {box: [[0, 0], [=table_side, =zone_depth]], colour: orange, pattern: stripes, dashed: yes, key: Starting zone}
  - {box: [[0, =table_side - zone_depth], [=table_side, =table_side]], colour: orange, pattern: stripes, dashed: yes}
  - {line: "-2 25; 6 24; 12 21; 18 18; 24 15; 30 12; 38 11", size: 2.5, smooth: yes, colour: blue, key: Creek}
  - {blob: [=table_side / 2, =table_side / 2], size: 11, colour: blue}
  - {blob: [7, 15], size: 9, colour: "#e8cf9c", key: Bank}
  - {blob: [29, 21], size: 9, colour: "#e8cf9c"}
  - {blob: [19, 9.5], size: 6, colour: green, pattern: dots, key: Reeds}
  - {blob: [17, 26.5], size: 6, colour: green, pattern: dots}
  - {place: [=table_side / 2, =table_side / 2], size: 4, colour: red, key: Bell}
