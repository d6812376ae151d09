# Ours, in the place of figure 2 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
frame: [[-30, -350], [2400, =table_width + 30]]
shapes:
  - {box: [[0, 0], [2400, =table_width]], colour: sand}
  # The water is drawn over half of the bank's line, which is therefore twice as wide.
  - line:
      - [=shore_min + 60, 0]
      - [=shore_min + 60, =table_width * 0.05]
      - [=shore_min + 100, =table_width * 0.15]
      - [=shore_near - 70, =table_width * 0.3]
      - [=shore_near - 20, =table_width * 0.42]
      - [=shore_max - 60, =table_width * 0.52]
      - [=shore_max - 20, =table_width * 0.66]
      - [=shore_near - 20, =table_width * 0.8]
      - [=shore_near - 120, =table_width * 0.9]
      - [=shore_near - 130, =table_width * 0.95]
      - [=shore_near - 130, =table_width]
    size: =bank_min + bank_max
    colour: yellow
    key: Berge de {{ bank_min }} à {{ bank_max }} pas
  - area:
      - [0, 0]
      - [=shore_min + 60, 0]
      - [=shore_min + 60, =table_width * 0.05]
      - [=shore_min + 100, =table_width * 0.15]
      - [=shore_near - 70, =table_width * 0.3]
      - [=shore_near - 20, =table_width * 0.42]
      - [=shore_max - 60, =table_width * 0.52]
      - [=shore_max - 20, =table_width * 0.66]
      - [=shore_near - 20, =table_width * 0.8]
      - [=shore_near - 120, =table_width * 0.9]
      - [=shore_near - 130, =table_width * 0.95]
      - [=shore_near - 130, =table_width]
      - [0, =table_width]
    colour: blue
    key: Waterway
  - {line: [[=shore_min, 0], [=shore_min, =table_width]], dashed: yes}
  - {line: [[=shore_near, 0], [=shore_near, =table_width]], dashed: yes, colour: grey}
  - {line: [[=shore_max, 0], [=shore_max, =table_width]], dashed: yes}
  - {blob: [=shore_max - 40 - island_gap * 1.5 - 170, =table_width * 0.6], size: 340, colour: brown, pattern: dots, label: Île}
  - {blob: [=offshore_margin + 270, =table_width * 0.35], size: 460, colour: brown, pattern: dots, key: Colline}
  - {line: [[0, =deployment_depth], [2400, =deployment_depth]], dashed: yes, colour: red}
  - {line: [[0, =table_width - deployment_depth], [2400, =table_width - deployment_depth]], dashed: yes, colour: red}
  - {measure: [[0, -70], [=shore_min, -70]], label: "{{ shore_min }} au moins"}
  - {measure: [[0, -165], [=shore_near, -165]], label: "{{ shore_near }} au plus sur {{ shore_near_share }} de la rive"}
  - {measure: [[0, -260], [=shore_max, -260]], label: "{{ shore_max }} au plus"}
  - {measure: [[2250, 0], [2250, =deployment_depth]], label: "{{ deployment_depth }}", colour: red}
  - {text: [=shore_max + 540, =deployment_depth / 2], label: "Zone de déploiement :<br>la berge est une plage"}
  - {text: [=shore_max + 540, =table_width - deployment_depth / 2], label: "Zone de déploiement :<br>la berge est une plage"}
  - arrow: [[=shore_max + 230, =table_width * 0.6], [=shore_max - 40 - island_gap * 0.7, =table_width * 0.6]]
  - text: [=shore_max + 740, =table_width * 0.6]
    label: Bras de plus de {{ island_gap }} pas,<br>guéable jusqu'à {{ island_ford }}
  - {arrow: [[=shore_max + 230, =table_width * 0.35], [=offshore_margin + 500, =table_width * 0.35]]}
  - text: [=shore_max + 740, =table_width * 0.35]
    label: Promontoire, à plus de<br>{{ offshore_margin }} pas du bord
