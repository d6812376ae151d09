title: Jet minimal de siège et chances cumulées
key: season
columns:
  season: {type: integer, label: Saison du siège}
  held: {label: Armée dedans, formula: '=siege(season=season, garrison=True).needed'}
  held_odds: {label: Chances, format: percent, formula: '=siege(season=season, garrison=True).taken_by_now'}
  empty: {label: Armée dehors, formula: =siege(season=season).needed}
  empty_odds: {label: Chances, format: percent, formula: =siege(season=season).taken_by_now}
rows:
  - {season: 1}
  - {season: 2}
  - {season: 3}
