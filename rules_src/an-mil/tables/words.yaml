terms: {term: name, abbreviation: short, definition: meaning, also: spellings}
columns: {name: text, short: text, meaning: prose, spellings: text}
rows:
  - {name: Armée de campagne, meaning: "Les éléments dont une nation dispose, {{ full_army }} au plus."}
  - {name: Agglomération, short: BUA, meaning: "La zone bâtie d'un champ de bataille de DBA (*built-up area*)."}
  - {name: Capitale, meaning: "La première cité d'une nation."}
  - {name: Contingent, meaning: "{{ contingent_size }} éléments prêtés à un allié."}
  - {name: De Bellis Antiquitatis, short: DBA}
  - {name: Déserteur, meaning: "Élément qui quitte l'armée après la perte du général ou du camp.", spellings: "désertion, désertent"}
  - {name: Élément, meaning: "Un socle de figurines de DBA, unité de compte des armées et des pertes."}
  - {name: Étape, meaning: "Le trajet d'une cité à sa voisine."}
  - {name: Excommunication, meaning: "Sanction qui coûte du prestige et gêne le commandement.", spellings: excommunié}
  - {name: Général, short: Gén}
  - {name: Invasion, spellings: "envahi, envahie, envahisseur"}
  - {name: Phase}
  - {name: Point d’initiative, short: PIP, meaning: "Dans DBA, ce que le dé de commandement donne à dépenser en mouvements."}
  - {name: Prestige, short: PV, meaning: "Les points de victoire."}
  - {name: Renfort}
  - {name: Réserve, meaning: "Les éléments perdus, à recruter."}
  - {name: Retraite}
  - {name: Siège, spellings: "assiégeant, assiégé, assiégée"}
  - {name: Sortie}
  - {name: Suzerain, meaning: "Le seigneur d'un vassal."}
  - {name: Tempête}
  - {name: Vassal, meaning: "Nation soumise à un joueur.", spellings: "vassaux, vassale"}
