# Ours, in the place of figure 7 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
frame: [[-620, -110], [620, 420]]
background: sand
shapes:
  - {box: [[-620, 0], [620, =river_width]], colour: blue}
  - circle: [0, 0]
    size: 760
    angles: [=crossing_angle_min, =crossing_angle_max]
    colour: green
    pattern: dots
    dashed: yes
    key: Directions permises
  - {circle: [0, 0], size: 330, angles: [0, =crossing_angle_min]}
  - {text: [205, 60], label: "{{ crossing_angle_min }}°"}
  - {circle: [0, 0], size: 190, angles: [0, =crossing_angle_max]}
  - {text: [-135, 50], label: "{{ crossing_angle_max }}°"}
  - {box: [[-45, -55], [45, -10]], colour: red, key: Élément}
  - {arrow: [[0, -10], [0, 330]]}
  - {arrow: [[330, =river_width * 0.35], [560, =river_width * 0.35]], colour: blue, label: Courant}
  - {measure: [[-520, 0], [-520, =river_width]], label: "{{ river_width }} pas<br>au plus"}
