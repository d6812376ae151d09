title: Marqueurs de campagne
columns:
  id: text
  name: {type: text, label: Recto}
  reverse: {type: text, label: Verso}
  seat: {type: integer, label: Joueur, optional: yes}
  copies: {type: integer, label: Exemplaires}
  colour: {type: text, hidden: yes}
  icon: {type: text, hidden: yes}
  reverse_icon: {type: text, hidden: yes}
  owner: {label: Propriétaire, formula: '=None if seat == None else f"Joueur {seat}"'}
