terms: {term: name, abbreviation: short, definition: meaning, also: spellings}
columns: {name: text, short: text, meaning: prose, spellings: text}
rows:
  - {name: Armée de campagne, meaning: "Les éléments dont une nation dispose, {{ full_army }} au plus (voir [[armies]])."}
  - {name: Agglomération, short: BUA, meaning: "La zone bâtie d'un champ de bataille de DBA (*built-up area*)."}
  - {name: Capitale, meaning: "La première cité d'une nation. Sa chute en fait une vassale (voir [[homage]])."}
  - {name: Contingent, meaning: "{{ contingent_size }} éléments prêtés à un allié (voir [[contingent]])."}
  - {name: De Bellis Antiquitatis, short: DBA}
  - {name: Déserteur, meaning: "Élément qui quitte l'armée après la perte du général ou du camp (voir [[losses]]).", spellings: "désertion, désertent"}
  - {name: Élément, meaning: "Un socle de figurines de DBA, unité de compte des armées et des pertes."}
  - {name: Étape, meaning: "Le trajet d'une cité à sa voisine, par une route (voir [[march]])."}
  - {name: Excommunication, meaning: "Sanction qui coûte du prestige et gêne le commandement (voir [[excommunication]]).", spellings: excommunié}
  - {name: Général, short: Gén}
  - {name: Invasion, spellings: "envahi, envahie, envahisseur"}
  - {name: Phase, meaning: "Ce qu'un joueur fait pendant une saison (voir [[phase]])."}
  - {name: Point d’initiative, short: PIP, meaning: "Dans DBA, ce que le dé de commandement donne à dépenser en mouvements."}
  - {name: Prestige, short: PV, meaning: "Les points de victoire de la campagne (voir [[prestige]])."}
  - {name: Renfort}
  - {name: Réserve, meaning: "Les éléments perdus, où l'on puise les renforts (voir [[winter]])."}
  - {name: Retraite}
  - {name: Siège, spellings: "assiégeant, assiégé, assiégée"}
  - {name: Sortie, meaning: "Bataille offerte par une armée assiégée (voir [[long-siege]])."}
  - {name: Suzerain, meaning: "Le joueur auquel un vassal est soumis (voir [[duties]])."}
  - {name: Tempête}
  - {name: Tour, meaning: "Une année de la campagne (voir [[year]])."}
  - {name: Vassal, meaning: "Nation soumise à un joueur, de gré ou de force (voir [[homage]]).", spellings: "vassaux, vassale"}
