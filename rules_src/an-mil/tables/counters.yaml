title: Pions
columns:
  id: text
  nation: {type: nations, label: Nation, optional: yes}
  kind: {type: counter_kinds, label: Sorte}
  icon: {type: text, hidden: yes}
  reverse_icon: {type: text, hidden: yes}
