title: Marqueurs de campagne
columns:
  id: text
  name: {type: text, label: Recto}
  reverse: {type: text, label: Verso}
  copies: {type: integer, label: Exemplaires}
  icon: {type: text, hidden: yes}
  reverse_icon: {type: text, hidden: yes}
rows:
  - {id: capital, name: Capitale, reverse: Pillé, copies: 7, icon: crown, reverse_icon: fire}
  - {id: army, name: Armée, reverse: Bataille, copies: 14, icon: banner, reverse_icon: swords}
  - {id: idle, name: Sans revenu, reverse: Pillé, copies: 14, icon: compass, reverse_icon: fire}
