title: Actions
help: Pour chaque action du journal, les cases à remplir et ce qu’elle fait.
columns:
  id: text
  name: {type: text, label: Action, unique: yes}
  needs_opponent: {type: boolean, label: Exige un autre joueur, hidden: yes}
  needs_territory: {type: boolean, label: Exige un territoire, hidden: yes}
  needs_amount: {type: boolean, label: Exige un nombre, hidden: yes}
  cells: {type: text, label: À remplir}
  effect: {type: text, label: Effet}
  army: {type: integer, label: Armée par unité, unit: pts, format: signed, hidden: yes}
  gold:
    label: Or par unité
    unit: PO
    hidden: yes
    formula: >-
      =-recruit_cost if id == "recruit" else -replace_cost if id == "replace" else -restore_cost if id == "restore"
      else -move_cost if id == "move" else -march_cost if id == "march" else victory_gold if id == "victory"
      else -1 if id == "pay" else 1 if id == "adjustment" else 0
  rate:
    label: Tarif
    formula: >-
      =f"{-gold} PO par point" if id in ["recruit", "replace", "restore"]
      else f"{-gold} PO par case" if id in ["move", "march"]
      else f"gain de {gold} PO par point" if id == "victory" else ""
