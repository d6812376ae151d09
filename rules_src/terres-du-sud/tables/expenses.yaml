title: Ce que coûte chaque action
columns:
  id: text
  name: {type: text, label: Action}
  gold: {type: prose, label: Prix}
rows:
  - {id: move, name: Marcher chez soi, gold: "{{ move_cost }} PO par case"}
  - {id: march, name: Marcher ailleurs, gold: "{{ march_cost }} PO par case"}
  - {id: travel, name: Bataille lointaine, gold: "{{ march_cost }} PO par case, à l'aller"}
  - {id: recruit, name: "Recruter, équiper", gold: "{{ recruit_cost }} PO par point"}
  - {id: replace, name: Remplacer des pertes, gold: "{{ replace_cost }} PO par point"}
  - {id: restore, name: Rétablir un personnage, gold: "{{ restore_cost }} PO par point"}
  - {id: upkeep, name: Entretenir l’armée, gold: "{{ upkeep_rate }} PO par point en excédent"}
