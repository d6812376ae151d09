title: Les nations
columns:
  id: text
  name: {type: text, label: Nation, unique: yes}
  playable: {type: boolean, label: Jouable}
  army_list: {type: text, label: Liste DBA}
  seat: {label: Capitale, formula: =last(c for c in cities if c.nation == id and c.capital)}
  towns: {label: Autres cités, formula: '=join((c.name for c in cities if c.nation == id and not c.capital), ", ")'}
