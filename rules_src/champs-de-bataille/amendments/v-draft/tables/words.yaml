rows:
  - {name: Général en chef}
  - {name: Points de mouvement, short: PM}
  - {name: Progression, meaning: "Avance d'un groupe à pied dont tous les adversaires ont fui (voir [[advance]]).", spellings: progresser}
  - {name: Retenir, meaning: "Dépenser des PA pour garder sur place des troupes impétueuses ou démoralisées (voir [[command-use]]).", spellings: "retenue, retenus, retienne"}
  - {name: Soutien arrière, meaning: "Malus infligé en dernier à qui domine une unité soutenue (voir [[rear-support]])."}
  - {name: Tirailleurs}
