# An army list. Players fill it in with the army builder, which tells them of each limit that they break.
title: Roster
units: units
budget: =army_points
blank_rows: 12
limits:
  - {category: Foot, min: 25%}
  - {unit: Catapult, max: 1, count: models}
