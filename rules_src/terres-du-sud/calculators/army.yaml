title: Total de l’armée
help: Ce que vaut la feuille d’armée, et ce qu’elle permet d’aligner.
rule: roster
outputs:
  points: {label: Valeur de l’armée, unit: pts, formula: =sum(line.points for line in roster)}
  playable: {label: Valeur jouable, unit: pts, formula: =sum(line.points for line in roster if line.playable)}
  battle: {label: Plus grande bataille, unit: pts, formula: =floor(playable / battle_step) * battle_step}
  lands: {label: Territoires pour la nourrir, formula: =ceil(points / free_points)}
  unplayable: {label: Unités injouables, formula: =count(line for line in roster if not line.playable)}
warnings:
  - when: =points > 0 and battle == 0
    say: Les unités jouables ne font pas une tranche de {{ battle_step }} points.
