title: Chef irrégulier et son seul subordonné régulier
rule: command-dice
inputs:
  chief: {type: integer, label: Dé du chef, min: 1, max: =die_faces, help: Le dé lancé par le général en chef irrégulier.}
  subordinate: {type: integer, label: Dé du subordonné, min: 1, max: =die_faces, help: Le dé lancé par son subordonné régulier.}
outputs:
  chief_points: {label: PA du chef, formula: "=min(chief, subordinate)"}
  subordinate_points: {label: PA du subordonné, formula: "=max(chief, subordinate)"}
