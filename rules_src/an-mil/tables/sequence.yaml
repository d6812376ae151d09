title: La phase d’un joueur
columns:
  id: text
  step: {label: N°, formula: =position}
  name: {type: text, label: Opération}
  when: {type: text, label: Saison}
  rule: {type: prose, label: Règle}
rows:
  - {id: event, name: Tirer et résoudre un événement, when: Printemps, rule: "[[event-roll]]"}
  - {id: reveal, name: Révéler où est son armée, when: Printemps, rule: "[[orders]]"}
  - {id: war, name: "Guerres, appel aux alliés", when: Toutes, rule: "[[attack]]"}
  - {id: move, name: "Se déplacer, envoyer un contingent", when: Toutes, rule: "[[march]], [[contingent]]"}
  - {id: fight, name: Résoudre sièges et batailles, when: Toutes, rule: "[[battle]], [[siege]]"}
  - {id: prestige, name: Noter le prestige, when: Toutes, rule: "[[prestige]]"}
