# No inputs, so that its results stand above the dice and the orders.
title: Où en est la bataille
help: Rien à saisir. Le tour en cours, et le corps dont le dé est attendu.
rule: command-dice
outputs:
  turn: {label: Tour du dernier dé, formula: "=max((r.turn for r in rolls), default=0)"}
  orders_turn: {label: Tour du dernier ordre, formula: "=last((o.turn for o in orders), default=0)"}
  next_place: {label: Place attendue, hidden: yes, formula: "=last((r.next_place for r in rolls), default=1)"}
  next_corps: {label: Prochain dé, formula: "=last((c for c in army_corps if c.place == next_place), default=None)"}
