title: Généraux
columns:
  id: text
  name: {type: text, label: Général, unique: yes}
  chief: {type: boolean, label: Général en chef}
  regular: {type: boolean, label: Entre dans une répartition}
rows:
  - {id: regular-chief, name: Chef régulier, chief: yes, regular: yes}
  - {id: irregular-chief, name: Chef irrégulier, chief: yes}
  - {id: regular-sub, name: Sous-général régulier, regular: yes}
  - {id: irregular-sub, name: Sous-général irrégulier}
  - {id: ally, name: Allié}
