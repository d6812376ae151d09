title: Coût d’un ordre
help: "Le prix d’un ordre en PA, pour le connaître avant de le donner."
inputs:
  action: {type: actions, label: Ordre, help: Ce que le général demande à l’unité ou au groupe.}
  situation:
    type: [order_modifiers]
    label: Situation
    default: []
    help: Les modificateurs dont la condition est remplie. Chacun ne compte qu’une fois.
  discount_used:
    type: boolean
    label: Remise déjà prise
    default: no
    help: Ce général a déjà mené un mouvement à prix réduit pendant ce tour.
outputs:
  base: {label: Coût de base, unit: PA, formula: =action.cost}
  modifier:
    label: Remises et surcoûts
    unit: PA
    format: signed
    formula: >-
      =sum(m.value for m in order_modifiers if m in situation and action in m.applies_to
      and not (m.once_a_turn and discount_used) and not any(other in situation for other in m.dropped_with))
  cost: {label: Coût, unit: PA, formula: =base + modifier}
warnings:
  - when: =any(action not in m.applies_to for m in situation)
    say: "Un modificateur ne concerne pas cet ordre : il est ignoré."
  - when: =any(action in m.applies_to and any(other in situation for other in m.dropped_with) for m in situation)
    say: "Le contact du général ne s’ajoute ni à son élimination ni à la distance : il est ignoré."
  - when: =discount_used and any(m.once_a_turn and action in m.applies_to for m in situation)
    say: "La remise ne vaut que pour un mouvement par tour : elle est ignorée."
