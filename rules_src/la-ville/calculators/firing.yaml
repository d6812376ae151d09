title: Tir depuis un bâtiment
help: Combien de figurines peuvent tirer par les portes et les fenêtres.
inputs:
  figures: {type: integer, min: 1, label: Figurines, help: Celles de l’unité qui sont en état de tirer.}
  openings: {type: integer, min: 0, label: Ouvertures, help: Les portes et fenêtres de la pièce du côté de la cible.}
outputs:
  may_fire: {label: Tireurs, formula: "=min(figures, openings * figures_per_opening)"}
  left_over: {label: Figurines libres de tirer de l’autre côté, formula: =figures - may_fire}
warnings:
  - when: =openings == 0
    say: Sans porte ni fenêtre, personne ne tire de ce côté.
