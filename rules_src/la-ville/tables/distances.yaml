title: Tests de moral à découvert
key: none
columns:
  distance: {type: prose, label: Distance au bâtiment accessible}
  reach: {formula: =position * morale_step, hidden: yes}
  tests: {label: Tests, formula: =morale(inches=reach).tests}
rows:
  - distance: Jusqu'à {{ reach }} pouces
  - distance: Plus de {{ reach - morale_step }} pouces, jusqu'à {{ reach }}
  - distance: Plus de {{ reach - morale_step }} pouces
