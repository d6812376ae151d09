title: Entretien
help: "À la fin du tour : la solde des troupes que le domaine ne nourrit pas."
inputs:
  points: {type: number, min: 0, label: Armée, unit: pts, help: "La valeur de toute l’armée, unités injouables comprises."}
  territories: {type: integer, min: 0, label: Territoires, help: Ceux que le joueur possède à la fin du tour.}
outputs:
  free: {label: Nourris par le domaine, unit: pts, formula: "=free_points * max(1, territories)"}
  excess: {label: Excédent, unit: pts, formula: "=max(0, points - free)"}
  gold: {label: Entretien, unit: PO, formula: =ceil(excess * upkeep_rate)}
