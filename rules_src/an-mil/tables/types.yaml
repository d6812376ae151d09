title: Types de troupes
help: Les coûts sont de notre invention.
columns:
  name: {type: text, label: Type}
  troops: {type: text, label: Troupes}
  cost: {type: integer, label: Coût, unit: sous, min: 1}
