title: L’ost de la Marche (liste de notre invention)
columns:
  id: text
  name: {type: text, label: Ligne}
  low: {type: integer, label: Min., min: 0}
  high: {type: integer, label: Max., min: 1}
  choices: {type: [types], label: Types au choix}
  general: {type: boolean, label: Général}
  text:
    label: Composition
    formula: >-
      =(f"{low}" if low == high else f"{low}-{high}") + " x " + join(choices, " ou ") + (" (Gén)" if general else "")
  taken: {label: Éléments pris, hidden: yes, formula: =sum(entry.elements for entry in roster if entry.line == id)}
warnings:
  - when: =not low <= taken <= high
    say: "La liste prévoit {{ text }}, mais la feuille d’armée en compte {{ taken }}."
