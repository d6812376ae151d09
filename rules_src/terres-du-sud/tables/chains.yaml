title: Filières
help: Les trois suites de constructions d’un territoire.
columns:
  id: text
  name: {type: text, label: Filière}
