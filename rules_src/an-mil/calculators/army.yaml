title: Total de l’armée
help: Le nombre d’éléments et le coût de la feuille d’armée, face au budget.
outputs:
  elements: {label: Éléments, formula: =sum(entry.elements for entry in roster)}
  points: {label: Coût, unit: sous, formula: =sum(entry.points for entry in roster)}
  left: {label: Reste à dépenser, unit: sous, formula: =budget - points}
