title: Plafond de l’attaquant
help: "Avant la bataille : combien de points l’attaquant peut engager."
inputs:
  attacker: {type: integer, min: 0, label: Attaquant, unit: pts, help: Les points dont il dispose pour cette attaque.}
  defender: {type: integer, min: 0, label: Défenseur, unit: pts, help: "Les points qu’il engage, sans la milice."}
outputs:
  ceiling: {label: Plafond, unit: pts, formula: =floor(defender * attack_ratio / battle_step) * battle_step}
  limit: {label: Engagés au plus, unit: pts, formula: "=min(ceiling, floor(attacker / battle_step) * battle_step)"}
  reserve: {label: Libres d’agir ailleurs, unit: pts, formula: =attacker - limit}
warnings:
  - when: =limit == 0
    say: L’attaquant ne peut pas engager une seule tranche de {{ battle_step }} points.
