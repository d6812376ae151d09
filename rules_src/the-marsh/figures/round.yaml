# A list of steps is laid out as a chart.
steps:
  - The tide: Roll for it, except in the first round.
  - The wisp: Roll off. The loser takes the wisp.
  - Activations: Take turns, one unit at a time.
  - The end: Heal, score, and clear the tokens.
  - go_to: The tide
