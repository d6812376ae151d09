note: "Each square is {{ table_side / 3 }}″ across."
frame: [[0, 0], [=table_side, =table_side]]
shapes:
  - {box: [[0, 0], [=table_side, =table_side]], cells: [3, 3], colour: "#e4e8cd", key: Marsh}
  - {line: "-2 33; 7 30; 12 23; 18 18; 24 13; 29 6; 38 3", size: 4, smooth: yes, colour: blue, key: Creek}
  - {line: [[0, 0], [=table_side, =table_side]], size: 4, colour: "#e8cf9c", key: Bank}
  - {box: [[0, 0], [=landing_side, =landing_side]], colour: "#e8cf9c", pattern: stripes, key: Landing}
  - {box: [[=table_side - landing_side, =table_side - landing_side], [=table_side, =table_side]], colour: "#e8cf9c",
     pattern: stripes}
  - {blob: [5, 19], size: 8, colour: green, pattern: dots, key: Reeds}
  - {blob: [31, 17], size: 8, colour: green, pattern: dots}
  - {blob: [18, 6], size: 7, colour: green, pattern: dots}
  - {blob: [18, 30], size: 7, colour: green, pattern: dots}
  - {place: [=table_side / 2, =table_side / 2], size: 4, colour: red, key: Sluice}
