title: Journal de campagne
help: Une ligne par bataille, dans l’ordre. Notez le vainqueur d’un scénario d’approche, ou les secteurs d’un assaut.
key: none
blank_rows: 24
turn_column: number
columns:
  number: {label: Bataille, formula: =1 + count(e for e in earlier if e.played)}
  before: {label: Bataille précédente, formula: "=last((e for e in earlier), default=None)", hidden: yes}
  scenario:
    label: Scénario
    formula: =1 if before == None else before.following
  winner:
    type: sides
    optional: yes
    label: Vainqueur
    help: Pour un scénario d’approche seulement.
  sectors:
    type: integer
    optional: yes
    min: 0
    max: =sector_count
    label: Secteurs de l’attaquant
    help: Pour un assaut sur la ville, les secteurs que l’attaquant contrôle à la fin.
  tank:
    type: boolean
    label: Char engagé
    help: À cocher si le vainqueur du scénario Le Char aligne son char gratuit.
  in_town: {label: Assaut sur la ville, formula: =scenario == town_scenario, hidden: yes}
  # A row that lacks its result posts nothing.
  played: {label: Résultat noté, formula: =sectors != None if in_town else winner != None, hidden: yes}
  attempt:
    label: Tentative
    hidden: yes
    formula: =1 + count(e for e in earlier if e.scenario == scenario and e.played)
  attacker_points:
    label: Budget de l’attaquant
    unit: pts
    formula: =army_points + replay_points * (attempt - 1) if in_town else None
  won:
    label: Succès de l’attaquant
    hidden: yes
    formula: =played and (sectors >= sectors_to_win if in_town else winner == "attacker")
  victor:
    label: Gagnée par
    formula: =None if not played else sides["attacker"] if won else sides["defender"]
  following:
    label: Scénario suivant
    hidden: yes
    formula: =scenario + 1 if played and not in_town and (won or attempt >= approach_tries) else scenario
  too_late:
    label: Campagne déjà finie
    hidden: yes
    formula: =before != None and before.campaign_winner != None
  campaign_winner:
    label: Vainqueur de la campagne
    formula: >-
      =before.campaign_winner if too_late
      else sides["attacker"] if in_town and won
      else sides["defender"] if played and number >= max_battles
      else None
warnings:
  - when: =too_late
    say: La campagne était déjà finie. Cette bataille ne change pas son vainqueur.
  - when: =not in_town and winner == None
    say: Il manque le vainqueur du scénario {{ scenario }}. Sans lui, cette ligne ne compte pas.
  - when: =not in_town and sectors != None
    say: Cette bataille relève du scénario {{ scenario }}, où l'on ne compte pas de secteurs.
  - when: =in_town and sectors == None
    say: Il manque le nombre de secteurs que tient l'attaquant. Sans lui, cette ligne ne compte pas.
  - when: =in_town and sectors != None and winner != None and won != (winner == "attacker")
    say: Le vainqueur noté contredit le nombre de secteurs, qui seul fait foi.
  - when: =tank and tank_winner == None
    say: Un char est engagé, mais les réglages ne disent pas qui a gagné Le Char.
  - when: =tank and count(e for e in earlier if e.tank and e.played) >= tank_battles
    say: Le char gratuit a déjà servi dans ses {{ tank_battles }} batailles.
