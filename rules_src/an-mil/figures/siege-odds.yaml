shapes:
  - {bar: =held_odds, each: siege_odds, label: "Saison {{ season }}", key: Armée dedans, colour: sand}
  - {bar: =empty_odds, each: siege_odds, label: "Saison {{ season }}", key: Armée dehors, colour: red}
