shapes:
  - {bar: =empty_odds, each: siege_odds, label: "Saison {{ season }}", key: Armée dehors, colour: sand}
  - {bar: =held_odds, each: siege_odds, label: "Saison {{ season }}", key: Armée dans la place, colour: red}
