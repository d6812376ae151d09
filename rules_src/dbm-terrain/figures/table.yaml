# Ours, in the place of figure 1 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
frame: [[-20, -360], [=table_length + 500, =table_width + 360]]
shapes:
  - box: [[0, 0], [=table_length, =table_width]]
    colour: sand
  - box: [[=flank_margin, 0], [=table_length - flank_margin, =deployment_depth]]
    colour: green
    key: Déploiement
    label: Défenseur
    bold: yes
  - box: [[=flank_margin, =table_width - deployment_depth], [=table_length - flank_margin, =table_width]]
    colour: green
    label: Attaquant
    bold: yes
  - {box: [[0, 0], [=flank_margin, =table_width]], colour: grey, pattern: stripes, key: Bande libre}
  - {box: [[=table_length - flank_margin, 0], [=table_length, =table_width]], colour: grey, pattern: stripes}
  - {box: [[0, 0], [=table_length, =table_width]], cells: [=sectors_along, =sectors_across], numbered: yes}
  - line: [[0, =table_width - ambush_limit], [=table_length, =table_width - ambush_limit]]
    colour: red
    dashed: yes
    key: Limite des embuscades du défenseur
  - {measure: [[0, =table_width + 110], [=table_length, =table_width + 110]]}
  - {measure: [[=table_length * 0.25, 0], [=table_length * 0.25, =deployment_depth]], label: "{{ deployment_depth }}"}
  - measure: [[=table_length * 0.83, =table_width - ambush_limit], [=table_length * 0.83, =table_width]]
    label: "{{ ambush_limit }}"
  - {measure: [[=flank_margin, -110], [0, -110]], label: "{{ flank_margin }}"}
  - {measure: [[=sector_side * 2, -110], [=sector_side, -110]], label: "Secteur de {{ sector_side }} pas"}
  - {measure: [[=table_length + 110, =table_width], [=table_length + 110, 0]], label: "{{ table_width }}"}
