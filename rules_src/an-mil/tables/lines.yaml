title: Liste de l’ost de la Marche
columns:
  id: text
  name: {type: text, label: Ligne}
  low: {type: integer, label: Min., min: 0}
  high: {type: integer, label: Max., min: 1}
  choices: {type: [types], label: Types au choix}
  general: {type: boolean, label: Général}
  text:
    label: Composition
    hidden: yes  # for print only: a workbook cannot join
    formula: >-
      =(f"{low}" if low == high else f"{low}-{high}") + " x " + join(choices, " ou ") + (" (Gén)" if general else "")
  taken: {label: Éléments pris, formula: =sum(entry.elements for entry in roster if entry.line == id)}
