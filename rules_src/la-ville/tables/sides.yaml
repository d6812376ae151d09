title: Camps
columns:
  id: text
  name: {type: text, label: Camp}
