title: Vocabulaire
terms: {term: name, abbreviation: short, definition: meaning, also: spellings}
columns: {name: text, short: text, meaning: prose, spellings: text}
rows:
  - {name: Corps allié, meaning: "Corps aux ordres d'un général allié, qui peut ne pas être fiable (voir [[ally-reliability]]).", spellings: "corps alliés, général allié"}
  - {name: Démoralisé, spellings: "démoralisée, démoralisées, démoralisation"}
  - {name: Empilement, meaning: "Pile de pions dans un même hexagone. Le livre en donne la table.", spellings: pile}
  - {name: Fuite, spellings: "fuir, fuit, fuient, fuyard"}
  - {name: Hexagone, short: hex}
  - {name: Impétueux}
  - {name: Irréguliers, short: Irr, spellings: "irrégulier, irrégulière, irrégulières"}
  - {name: Marche, meaning: "Mouvement soumis à des distances à l'ennemi, par opposition au mouvement tactique (voir [[marches]])."}
  - {name: PA, meaning: "Les points de commandement, tirés au dé, avec lesquels un général fait agir son corps (voir [[command-use]])."}
  - {name: Poursuite, spellings: poursuivre}
  - {name: Qualité, meaning: "La lettre qui suit le type d'une troupe : (S), (O), (I), (F) ou (X). Le livre en donne les effets."}
  - {name: Recul, spellings: "reculer, recule"}
  - {name: Zone de contrôle}
