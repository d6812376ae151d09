# Ours: the author's map was never published. A route runs both ways and stands once.
# Both the pairs and the rows are in alphabetical order, so that each city's neighbours print in that order too.
title: Routes (tracé de notre invention)
key: none
columns:
  start: {type: cities, label: De}
  end: {type: cities, label: À}
  sea: {type: boolean, label: Maritime}
  via: {type: text, label: Points de passage sur la carte, hidden: yes}
warnings:
  - when: =start == end
    say: Cette route mène de {{ start }} à la même cité.
  - when: =count(r for r in routes if (r.start == start and r.end == end) or (r.start == end and r.end == start)) > 1
    say: La route entre {{ start }} et {{ end }} figure plusieurs fois.
