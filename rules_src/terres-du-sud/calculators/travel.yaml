title: Bataille lointaine
help: Le prix du voyage, et ce qu’il laisse dans le trésor.
inputs:
  squares: {type: integer, min: 0, label: Cases parcourues, help: "À l’aller seulement, case de la bataille comprise."}
  treasury: {type: integer, default: 0, label: Trésor au départ, unit: PO, help: Négatif si le joueur est endetté.}
outputs:
  allowed: {label: Départ permis, formula: =treasury >= 0 or squares == 0}
  gold: {label: Prix du voyage, unit: PO, formula: =squares * march_cost}
  left: {label: Trésor à l’arrivée, unit: PO, formula: =treasury - gold}
warnings:
  - when: =not allowed
    say: Un joueur déjà endetté ne peut pas partir pour une bataille lointaine.
  - when: =allowed and squares > 0 and left < 0
    say: Le voyage est permis, mais laisse une dette de {{ -left }} PO.
