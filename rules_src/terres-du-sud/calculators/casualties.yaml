title: Pertes d’une unité
help: "Après la bataille, unité par unité : les figurines à rayer et le prix de leurs remplaçants."
inputs:
  lost: {type: integer, min: 0, label: Figurines perdues, help: Les pertes d’une seule unité pendant la bataille.}
  cost: {type: number, min: 0, default: 0, label: Valeur d’une figurine, unit: pts, help: Pour connaître le prix des remplaçants.}
outputs:
  removed: {label: Rayées, formula: =ceil(lost * casualty_share)}
  wounded: {label: Blessées, formula: =lost - removed}
  points: {label: Valeur perdue, unit: pts, formula: =removed * cost}
  gold: {label: Prix du remplacement, unit: PO, formula: =recruitment(replaced=points).gold}
