title: Facteurs des rangs de support
columns:
  id: text
  name: {type: text, label: Unité et rang, unique: yes}
  condition: {type: prose, label: Cas}
  help: {hidden: yes, formula: =condition}  # beside each cell to tick
  value: {type: integer, label: Facteur, format: signed}
  # For the calculators. A blank list restricts nothing.
  only: {type: [troops], label: Réservé à, hidden: yes}
  never: {type: [troops], label: Jamais pour, hidden: yes}
  against: {type: [troops], label: Seulement contre, hidden: yes}
  not_against: {type: [troops], label: Jamais contre, hidden: yes}
rows:
  - {id: pikes-2, name: "Pk, 2ᵉ rang", condition: "Hors Pk(X). Pas contre El.", value: 1, only: [Pk], not_against: [El]}
  - {id: pikes-3, name: "Pk, 3ᵉ rang", condition: "Hors Pk(X). Pas contre El.", value: 1, only: [Pk], not_against: [El]}
  - {id: pikes-x-2, name: "Pk(X), 2ᵉ rang", condition: "Rang de Pk(X) ou (I). Pas contre El.", value: 1, only: [Pk], not_against: [El]}
  - {id: pikes-x-3, name: "Pk(X), 3ᵉ rang", condition: "Rang de Pk(X) ou (I). Pas contre El.", value: 1, only: [Pk], not_against: [El]}
  - id: facing-pikes-4
    name: À pied, face à un 4ᵉ rang
    condition: L'adversaire est un Pk, hors Pk(X), sur quatre rangs.
    value: -1
    never: [Kn, Cv, Lh, El]
    against: [Pk]
  - id: warband-deep
    name: Wb(S) ou (O), 3ᵉ ou 4ᵉ rang
    condition: Contre des montés. Rang de Wb(S) ou (O), mélange permis.
    value: 1
    only: [Wb]
    against: [Kn, Cv, Lh, El]
  - {id: psiloi-2, name: "Ps(S) ou (O), 2ᵉ rang", condition: Rang de même classe ou (O)., value: 1, only: [Ps]}
