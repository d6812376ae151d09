shapes:
  - {bar: =odds, each: crossing_rolls, key: Élément, colour: sand}
  - {bar: =general_odds, each: crossing_rolls, key: Général, colour: green}
