title: Budget des armées
help: Les points dont dispose chaque camp, selon le rang de l’assaut.
inputs:
  number: {type: integer, min: 1, max: =max_assaults, label: Assaut, help: 1 pour la première bataille dans la ville.}
outputs:
  attacker_points: {label: Attaquant, unit: pts, formula: =army_points + replay_points * (number - 1)}
  defender_points: {label: Défenseur, unit: pts, formula: =army_points}
