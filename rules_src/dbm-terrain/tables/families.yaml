# Les ensembles de troupes que visent les tableaux d’effets.
title: Familles de troupes
columns:
  id: text
  name: {type: text, label: Troupes}
  members: {type: [troops], label: Membres}
rows:
  - id: all
    name: Tous
    members: [El, Kn, Kn-chariot, Cv, Cv-chariot, LH, Cm, Exp, Sp, Pk, Bd, Wb-S, Wb-O, Wb-F, Hd-O, Hd-other, Ax, Bw, Ps,
              Art, Art-X, WWg, Bge-wheeled, Bge-Cm, Bge]
  - id: not-psiloi
    name: Tous, sauf Ps
    members: [El, Kn, Kn-chariot, Cv, Cv-chariot, LH, Cm, Exp, Sp, Pk, Bd, Wb-S, Wb-O, Wb-F, Hd-O, Hd-other, Ax, Bw,
              Art, Art-X, WWg, Bge-wheeled, Bge-Cm, Bge]
  - {id: mounted, name: Montés, members: [El, Kn, Kn-chariot, Cv, Cv-chariot, LH, Cm, Exp]}
  - {id: infantry, name: Infanterie, members: [Sp, Pk, Bd, Wb-S, Wb-O, Wb-F, Hd-O, Hd-other, Ax, Bw, Ps]}
  - {id: wheeled, name: Troupes à roues, members: [Kn-chariot, Cv-chariot, Exp, Art, WWg, Bge-wheeled]}
  - {id: fast, name: Montés (F) et Art (F), members: [El, Kn, Kn-chariot, Cv, Cv-chariot, LH, Cm, Exp, Art]}
  - {id: swordsmen, name: "Bd, Wb (S), Wb (O)", members: [Bd, Wb-S, Wb-O]}
  - id: close-order
    name: Sp, Pk, Hd (O), WWg, Art, bagages
    members: [Sp, Pk, Hd-O, WWg, Art, Art-X, Bge-wheeled, Bge-Cm, Bge]
  - {id: heavy-mounted, name: "El, Kn", members: [El, Kn, Kn-chariot]}
  - {id: other-mounted, name: "Cv, LH, Cm", members: [Cv, Cv-chariot, LH, Cm]}
  - {id: cavalry, name: Cv, members: [Cv, Cv-chariot]}
  - {id: light-horse, name: LH, members: [LH]}
  - {id: psiloi, name: Ps, members: [Ps]}
