# A diagram is a figure too. Its sizes are inches.
frame: [[0, 0], [18, 9]]
background: "#e4e8cd"
shapes:
  - {blob: [9, 6.8], size: 4.6, colour: green, pattern: dots}
  - {blob: [14.6, 2], size: 4.6, colour: green, pattern: dots, key: Reeds}
  - {line: [[2.5, 4.5], [15, 7.7]], dashed: yes, colour: red}
  - {arrow: [[2.5, 4.5], [15.8, 4.8]]}
  - {arrow: [[2.5, 4.5], [13.9, 2.1]]}
  - {place: [2, 4.5], size: 5, colour: orange, label: Fowler}
  - {place: [15.5, 7.8], size: 5, colour: blue, mark: A}
  - {place: [16.4, 4.8], size: 5, colour: blue, mark: B}
  - {place: [14.5, 2], size: 5, colour: blue, mark: C}
