title: État de la campagne
help: Où en est la campagne, et ce qu’il faut préparer pour la prochaine bataille.
rule: sequence
outputs:
  battles: {label: Batailles livrées, formula: =count(e for e in journal if e.played)}
  winner:
    label: Vainqueur de la campagne
    formula: =last((e.campaign_winner for e in journal), default=None)
  next_scenario:
    label: Prochain scénario
    formula: =None if winner != None else last((e.following for e in journal), default=1)
  attacker_points:
    label: Budget de l’attaquant au prochain assaut
    unit: pts
    formula: =None if winner != None else assault(number=1 + count(e for e in journal if e.in_town and e.played)).attacker_points
  tank_left:
    label: Batailles où le char peut encore servir
    formula: =None if tank_winner == None else max(0, tank_battles - count(e for e in journal if e.tank and e.played))
warnings:
  - when: =battles > max_battles
    say: Le journal compte {{ battles }} batailles, alors que la campagne s'arrête à {{ max_battles }}.
