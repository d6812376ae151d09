title: Constructions
help: Le prix et l’effet de chaque niveau.
columns:
  id: text
  name: {type: text, label: Niveau, unique: yes}
  chain: {type: chains, label: Filière}
  below: {type: buildings, label: Exige, optional: yes}
  price: {type: integer, label: Prix, unit: PO, min: 0}
  income: {type: integer, label: Revenu, unit: PO, min: 0}
  defence: {type: percent, label: Milice, min: 0}
  effect:
    label: Effet
    formula: >-
      =f"{signed(defence * 100)} % de milice" if chain == "walls"
      else f"revenu {signed(income)} PO" if chain == "works" else f"revenu de {income} PO"
  loot: {label: Butin, unit: PO, formula: =price + income}
  capital_loot: {label: En capitale, unit: PO, formula: =price + income * capital_factor}
