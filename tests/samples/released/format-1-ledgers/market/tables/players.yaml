blank_rows: 5
columns:
  name: {type: text, label: Player}
