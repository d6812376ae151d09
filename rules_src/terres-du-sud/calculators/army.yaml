title: Total de l’armée
inputs:
  territories: {type: integer, min: 0, default: 1, label: Territoires, help: Ceux que le joueur possède à la fin du tour.}
outputs:
  points: {label: Valeur de l’armée, unit: pts, formula: =sum(line.points for line in roster)}
  playable: {label: Valeur jouable, unit: pts, formula: =sum(line.points for line in roster if line.playable)}
  battle: {label: Plus grande bataille, unit: pts, formula: =floor(playable / battle_step) * battle_step}
  unplayable: {label: Unités injouables, formula: =count(line for line in roster if not line.playable)}
  upkeep: {label: Entretien, unit: PO, formula: "=upkeep(points=points, territories=territories).gold"}
warnings:
  - when: =points > 0 and battle == 0
    say: Les unités jouables ne font pas une tranche de {{ battle_step }} points.
