title: Filières de construction
columns:
  id: text
  name: {type: text, label: Filière}
