# Ours, in the place of figure 9 of the original aid. Distances are paces.
unit: pas
note: Figure de notre main, à l'échelle.
shapes:
  - blob: [=medium_from / 2, 0]
    size: =medium_from * 0.8
    colour: green
    label: "{{ sizes['small'] }}"
    detail: "{{ sizes['small'].equivalents }} équiv."
    bold: yes
  - blob: [=medium_from + 100 + medium_to / 2, 0]
    size: =(medium_from + medium_to) / 2
    colour: green
    label: "{{ sizes['medium'] }}"
    detail: "{{ sizes['medium'].equivalents }} équiv."
    bold: yes
  - blob: [=medium_from + medium_to + 200 + feature_max / 2, 0]
    size: =(medium_to + feature_max) / 2
    colour: green
    label: "{{ sizes['large'] }}"
    detail: "{{ sizes['large'].equivalents }} équiv."
    bold: yes
  - {measure: [[=medium_from, =-feature_max * 0.38], [0, =-feature_max * 0.38]], label: "moins de {{ medium_from }}"}
  - measure: [[=medium_from + medium_to + 100, =-feature_max * 0.38], [=medium_from + 100, =-feature_max * 0.38]]
    label: jusqu'à {{ medium_to }}
  - measure:
      - [=medium_from + medium_to + feature_max + 200, =-feature_max * 0.38]
      - [=medium_from + medium_to + 200, =-feature_max * 0.38]
    label: jusqu'à {{ feature_max }}
