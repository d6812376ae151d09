rows:
  - {id: warband-bad-going, value: -1}
  - id: elephant-demoralised
    name: El démoralisé
    condition: Sauf un général.
    value: -2
    only: [El]
  - id: bows-second-rank
    name: Bw, 2ᵉ rang au tir
    condition: Cible à pied qui ne riposte pas. S'ajoute au débord.
    value: 1
    only: [Bw]
    not_against: [Kn, Cv, Lh, El]
