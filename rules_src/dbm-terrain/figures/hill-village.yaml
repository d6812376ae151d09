# Ours, in the place of figure 4 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
frame: [[0, 0], [2700, 1300]]
background: sand
shapes:
  - {box: [[0, 0], [=shore_max, 1300]], colour: blue, key: Waterway}
  - {line: [[=shore_max + bank_min / 2, 0], [=shore_max + bank_min / 2, 1300]], size: =bank_min, colour: yellow, key: Berge}
  - {blob: [=shore_max - island_gap * 1.4 - 220, 980], size: 440, colour: brown, pattern: dots, key: Colline}
  - {box: [[=shore_max - island_gap * 1.4 - 320, 910], [=shore_max - island_gap * 1.4 - 120, 1050]], colour: red, pattern: grid, key: BUA}
  - {text: [170, 980], label: Île}
  - {blob: [=shore_max - 140, 440], size: 640, colour: brown, pattern: dots}
  - {box: [[=shore_max - 310, 340], [=shore_max - 10, 540]], colour: red, pattern: grid}
  - {text: [330, 130], label: Promontoire}
  - {blob: [1900, 720], size: 820, colour: brown, pattern: dots}
  - {box: [[1700, 630], [2100, 820]], colour: red, pattern: grid}
  - {measure: [[1490, 1100], [2310, 1100]]}
  - text: [1900, 220]
    label: Colline et BUA :<br>{{ bua(longest=400, hill=820).equivalents }} équivalents en tout
