title: Bilan de la table
help: Ce que chaque camp a posé, en équivalents, et ce qu’il lui reste.
rule: placement
outputs:
  approach:
    label: Voie d’accès
    formula: >-
      =None if len(pieces) == 0
      else last((e.approach for e in pieces if e.side == "attacker"), default=approaches["road"])
  attacker:
    label: Équivalents de l’attaquant
    format: fraction
    formula: =sum(e.equivalents for e in pieces if e.side == "attacker")
  defender:
    label: Équivalents du défenseur
    format: fraction
    formula: =sum(e.equivalents for e in pieces if e.side == "defender")
  bad_going: {label: Mauvais terrain, unit: équivalents, format: fraction, formula: =sum(e.bad_going for e in pieces)}
  hills_left:
    label: Collines que l’attaquant peut encore poser
    unit: équivalents
    format: fraction
    formula: =max(0, attacker_hills - sum(e.hills for e in pieces)) if approach == "road" else None
  defender_left:
    label: Ce que le défenseur peut encore poser
    unit: équivalents
    help: Seulement si son plafond est inscrit dans les réglages.
    format: fraction
    formula: =None if defender_limit == None else max(0, defender_limit - defender)
