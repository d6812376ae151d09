title: Liste de l’ost de la Marche
help: Une liste de notre invention, avec ce que votre feuille d’armée prend dans chaque ligne.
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
warnings:
  - when: =taken < low
    say: Il faut au moins {{ low }} élément{{ "s" if low > 1 else "" }} de la ligne « {{ name }} » ; vous en avez {{ taken }}.
  - when: =taken > high
    say: La ligne « {{ name }} » permet {{ high }} élément{{ "s" if high > 1 else "" }} au plus ; vous en avez {{ taken }}.
