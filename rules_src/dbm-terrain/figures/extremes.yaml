# Ours, in the place of figure 8 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
frame: [[=-feature_max / 2 - 20, =-feature_max / 2 - 20], [=feature_max / 2 + 1250, =feature_max / 2 + 20]]
shapes:
  - {circle: [0, 0], size: =feature_max, colour: green}
  - {measure: [[=-feature_max / 2, 0], [=feature_max / 2, 0]], label: Le plus grand, detail: "{{ feature_max }} pas"}
  - {circle: [=feature_max / 2 + 80, 410], size: =feature_min, colour: green}
  - {text: [=feature_max / 2 + 400, 410], label: Le plus petit, detail: "{{ feature_min }} pas"}
  - {blob: [=feature_max / 2 + 330, 80], size: 460, colour: green, label: Patate}
  - area:
      - [=feature_max / 2 + 130, -420]
      - [=feature_max / 2 + 480, -480]
      - [=feature_max / 2 + 620, -310]
      - [=feature_max / 2 + 470, -170]
      - [=feature_max / 2 + 160, -200]
    colour: green
    label: Polygone
    key: Permis
  - area:
      - [=feature_max / 2 + 740, -130]
      - [=feature_max / 2 + 1000, -230]
      - [=feature_max / 2 + 1200, -150]
      - [=feature_max / 2 + 1130, -50]
      - [=feature_max / 2 + 900, 0]
      - [=feature_max / 2 + 910, 140]
      - [=feature_max / 2 + 1150, 190]
      - [=feature_max / 2 + 1190, 310]
      - [=feature_max / 2 + 950, 380]
      - [=feature_max / 2 + 730, 230]
    smooth: yes
    colour: red
    pattern: stripes
    key: Interdit
  - {text: [=feature_max / 2 + 970, -310], label: Trop creux}
