title: Types de troupes (coûts de notre invention)
columns:
  name: {type: text, label: Type}
  troops: {type: text, label: Troupes}
  cost: {type: integer, label: Coût, unit: sous, min: 1}
