title: Rétablir un personnage
help: Le prix à payer pour garder un personnage tombé au combat.
inputs:
  points: {type: number, min: 0, label: Valeur de la figurine, unit: pts, help: "Personnage ou figurine à plusieurs PV, équipement compris."}
  killed: {type: boolean, default: yes, label: Tuée, help: Non si elle a seulement perdu des PV.}
outputs:
  gold: {label: Prix, unit: PO, formula: =ceil(points * restore_cost) if killed else 0}
