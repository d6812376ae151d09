title: Résultat de l’assaut
help: Le compte des secteurs et l’issue de la bataille, d’après les bâtiments et les pièces.
rule: outcome
outputs:
  attacker_sectors: {label: Secteurs de l’attaquant, formula: =count(s for s in sectors if s.holder == "attacker")}
  defender_sectors: {label: Secteurs du défenseur, formula: =count(s for s in sectors if s.holder == "defender")}
  outcome:
    label: Issue
    formula: >-
      =None if len(buildings) == 0 or len(rooms) == 0
      else outcomes["attacker"] if attacker_sectors >= sectors_to_win
      else outcomes["defender"] if battle_number != None and battle_number >= max_battles
      else outcomes["replay"]
warnings:
  - when: =len(buildings) > 0 and not any(s.held_at_start for s in sectors)
    say: Cochez les secteurs que l'attaquant tenait au début. Il en a toujours au moins un.
  - when: =count(s for s in sectors if s.held_at_start) >= sectors_to_win
    say: L'attaquant ne peut pas commencer avec {{ sectors_to_win }} secteurs ou plus, car il aurait déjà gagné.
  - when: =outcome == "replay" and battle_number == None
    say: Indiquez le numéro de la bataille. Si c'était la dernière, le défenseur a gagné.
  - when: =outcome == "replay" and attacker_sectors == 0 and start_sector == None
    say: Indiquez le secteur de départ, car l'attaquant en repartira.
