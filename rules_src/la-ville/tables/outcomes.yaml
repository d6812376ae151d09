title: Issue d’un assaut
columns:
  id: text
  condition: {type: prose, label: À la fin de la bataille}
  name: {type: text, label: Issue}
rows:
  - id: attacker
    condition: L'attaquant tient au moins {{ sectors_to_win }} secteurs.
    name: L’attaquant gagne la campagne
  - id: defender
    condition: Il en tient moins, et {{ max_battles }} batailles ont été livrées.
    name: Le défenseur gagne la campagne
  - id: replay
    condition: Il en tient moins, et il reste une bataille à livrer.
    name: Nouvel assaut
