title: Qui reçoit quel dé
columns:
  id: text
  name: {type: text, label: Cas, unique: yes}
  effect: {type: prose, label: Dés de PA}
rows:
  - id: ranked
    name: Chef régulier, sous-généraux réguliers
    effect: "**Classés** du plus fort au plus faible, dans l'ordre des corps noté à la fin du placement."
  - id: averaged
    name: Les mêmes, au choix du chef
    effect: "**Moyenne** de leurs dés, arrondie en dessous, pour tout ou partie des corps."
  - id: swap-by-choice
    name: Chef régulier, subordonnés tous irréguliers
    effect: "**Échange permis** avec le sous-général le plus proche, à {{ swap_range }} hex au plus."
  - id: swap-if-higher
    name: Chef irrégulier, un seul subordonné régulier au départ
    effect: "**Échange imposé** si le dé du chef est le plus fort."
  - id: chief-apart
    name: Chef irrégulier, plusieurs subordonnés réguliers
    effect: "Le chef garde son dé ; les leurs sont **classés** ou mis en **moyenne**."
  - id: irregular
    name: Général irrégulier
    effect: "**Chacun son dé**, hors les échanges ci-dessus."
  - id: independent
    name: Corps allié, sans général, ou encore en marche de flanc
    effect: "**Dé indépendant**, hors de toute répartition."
