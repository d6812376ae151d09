title: Chances d’activer un allié
inputs:
  attempts: {type: integer, label: Tentatives, min: 1, max: 20, help: Le nombre de tours où le général en chef paie l’activation.}
outputs:
  cost: {label: PA dépensés, formula: '=attempts * actions["activate-ally"].cost'}
  odds: {label: Au moins un succès, format: percent, formula: "=round(1 - (1 - ally_odds) ** attempts, 2)"}
