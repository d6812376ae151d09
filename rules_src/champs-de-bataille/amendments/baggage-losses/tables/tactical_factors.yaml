rows:
  - id: baggage-demoralised
    name: Bg démoralisés
    condition: Leur corps est démoralisé.
    value: -2
    only: [Bg]
