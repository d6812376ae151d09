title: Joueurs
help: À remplir avant le premier tour, avec une ligne par nation jouée.
blank_rows: 6
key: nation
columns:
  nation: {type: nations, label: Nation, help: La nation que mène ce joueur.}
  seat: {label: Capitale, formula: =nation.seat}
  army_list: {label: Liste DBA, formula: =nation.army_list}
warnings:
  - when: =not nation.playable
    say: "{{ nation }} ne fait pas partie des nations jouables."
  - when: =position == len(players) and position < min_players
    say: La campagne demande au moins {{ min_players }} joueurs.
