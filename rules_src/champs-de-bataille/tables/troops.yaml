title: Types de troupes
terms: {term: name, abbreviation: id}
columns:
  id: {type: text, label: Sigle}
  name: {type: text, label: Troupe, unique: yes}
