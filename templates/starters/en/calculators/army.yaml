# A calculator works out results. This one adds up the roster.
title: Army
help: What your army costs.
outputs:
  spent: {label: Points spent, formula: =sum(line.points for line in roster)}
  left: {label: Points left, formula: =army_points - spent}
warnings:
  - when: =left < 0
    say: This army is {{ -left }} points too large.
