title: The tide roll
dice: d6  # `check` makes sure that each score has one row
columns:
  roll: {type: roll, label: Die}
  name: {type: text, label: Water}
  effect: prose
rows:
  - {roll: 1, name: Slack, effect: The tide stays as it is.}
  - {roll: 2-5, name: Running, effect: Turn to the next tide.}
  - {roll: 6, name: Racing, effect: Skip a tide.}
