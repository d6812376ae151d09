columns:
  name: text
  tax: {type: integer, entry: yes}
  owner: {type: players, entry: yes, optional: yes}
