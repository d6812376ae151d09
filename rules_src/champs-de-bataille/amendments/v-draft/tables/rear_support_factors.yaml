title: Malus de soutien arrière
columns:
  id: text
  name: {type: text, label: Adversaire dominé, unique: yes}
  condition: {type: prose, label: Unité qui subit le malus}
  value: {type: integer, label: Facteur, format: signed}
  # For the calculators. A blank list restricts nothing.
  only: {type: [troops], label: Réservé à, hidden: yes}
  never: {type: [troops], label: Jamais pour, hidden: yes}
  against: {type: [troops], label: Seulement contre, hidden: yes}
rows:
  - id: cavalry-ranks
    name: Cv(O) ou (I) avec un 2ᵉ rang de Cv de même qualité
    condition: Toute unité, hormis El et Art.
    value: -1
    never: [El, Art]
    against: [Cv]
  - id: cavalry-psiloi
    name: Cv(O) ou (I) avec un 2ᵉ rang de Ps(S) ou (I)
    condition: Cv ou Kn(X).
    value: -1
    only: [Cv, Kn]
    against: [Cv]
  # Any troop may defend fortifications, so no type is ruled out.
  - id: foot-psiloi
    name: Sp, Bd, Pk ou Ax soutenus par des Ps
    condition: Wb, WWg, montés autres que Kn(X), défenseurs de fortifications.
    value: -1
    against: [Sp, Bd, Pk, Ax]
