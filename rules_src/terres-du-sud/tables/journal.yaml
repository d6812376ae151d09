title: Journal
help: Une ligne par action, dans l’ordre ; chaque tour s’achève par une « Fin de tour » pour chaque joueur.
blank_rows: 1000
key: none
columns:
  turn: {type: integer, label: Tour, min: 1, help: "Le numéro du tour, sur chaque ligne."}
  player: {type: players, label: Joueur, help: "Celui qui agit, qui gagne la bataille ou qui subit les pertes."}
  action: {type: actions, label: Action, help: L’onglet Actions dit quelles cases remplir pour chacune.}
  opponent:
    type: players
    optional: yes
    label: Autre joueur
    help: "Bat : le vaincu. Cède, Paie : celui qui reçoit."
  territory:
    type: territories
    optional: yes
    label: Territoire
    help: Pour Colonise, Construit, Conquiert, Pille, Cède et Abandonne.
  building: {type: buildings, optional: yes, label: Construction, help: "Pour Construit : le nouveau niveau."}
  amount:
    type: integer
    optional: yes
    label: Nombre
    help: >-
      Recrute, Remplace, Rétablit, Subit des pertes, Démobilise : des points. Marche : des cases.
      Bat : l’écart en points de victoire. Paie, Arbitrage : des PO.
  note: {type: text, optional: yes, label: Note, help: "Pour Arbitrage : le motif. Libre ailleurs."}

  # A row that lacks a cell has no deed, and posts nothing.
  lacks:
    hidden: yes
    formula: >-
      ="l’autre joueur" if action.needs_opponent and opponent == None
      else "le territoire" if action.needs_territory and territory == None
      else "la construction" if action == "build" and building == None
      else "le nombre" if action.needs_amount and amount == None
      else "un nombre positif" if action.needs_amount and action != "adjustment" and amount < 0
      else "le motif, en note" if action == "adjustment" and (note == None or note == "")
      else None
  deed: {type: actions, hidden: yes, formula: =action if lacks == None else None}
  units: {type: integer, hidden: yes, formula: =0 if deed == None else amount if action.needs_amount else 1}

  # One search finds the last row on this land; its columns are the state before this row.
  land: {type: territories, hidden: yes, formula: =territory if deed != None and action.needs_territory else None}
  before: {hidden: yes, formula: "=None if land == None else last((e for e in earlier if e.land == land), default=None)"}
  old_holder: {type: players, hidden: yes, formula: =None if before == None else before.holder}
  touched: {type: boolean, hidden: yes, formula: =before != None and before.turn == turn}
  old_level:
    type: buildings
    hidden: yes
    formula: >-
      =None if deed != "build" or before == None
      else before.main if building.chain == "main" else before.works if building.chain == "works" else before.walls
  lands_before:
    type: integer
    hidden: yes
    formula: >-
      =count(e for e in earlier if e.holder == player) - count(e for e in earlier if e.old_holder == player)
      if deed in ["settle", "withdraw", "close"] else 0

  # The land after this row
  razed: {type: boolean, hidden: yes, formula: '=deed in ["pillage", "abandon"]'}
  holder:
    type: players
    hidden: yes
    formula: =None if land == None or razed else old_holder if deed == "build" else opponent if deed == "cede" else player
  main:
    type: buildings
    hidden: yes
    formula: >-
      =building if deed == "build" and building.chain == "main"
      else None if before == None or razed or before.main == None
      else before.main.below if deed == "conquer" else before.main
  works:
    type: buildings
    hidden: yes
    formula: >-
      =building if deed == "build" and building.chain == "works"
      else None if before == None or razed or before.works == None
      else before.works.below if deed == "conquer" else before.works
  walls:
    type: buildings
    hidden: yes
    formula: >-
      =building if deed == "build" and building.chain == "walls"
      else None if before == None or razed or before.walls == None
      else before.walls.below if deed == "conquer" else before.walls
  capital:
    type: boolean
    hidden: yes
    formula: =lands_before == 0 if deed == "settle" else deed == "build" and before != None and before.capital

  # The army
  army_before: {type: integer, hidden: yes, formula: =start_army + sum(e.army_change for e in earlier if e.player == player)}
  army_change: {type: integer, hidden: yes, formula: '=start_army - army_before if deed == "withdraw" else action.army * units'}
  gaps: # losses not yet replaced
    type: integer
    hidden: yes
    formula: =sum(e.gaps_change for e in earlier if e.player == player) if deed in ["replace", "withdraw"] else 0
  gaps_change:
    type: integer
    hidden: yes
    formula: =units if deed == "losses" else -min(gaps, units) if deed == "replace" else -gaps

  # The gold
  gold_before:
    hidden: yes
    formula: >-
      =start_gold + sum(e.gold for e in earlier if e.player == player)
      + sum(e.other_gold for e in earlier if e.other == player)
  other: {type: players, hidden: yes, formula: '=opponent if deed == "pay" else old_holder if deed == "pillage" else None'}
  seized: # a share of the victim's gold as it stands, less what this turn has posted
    type: integer
    hidden: yes
    formula: >-
      =floor(pillage_share * max(0, start_gold
      + sum(e.gold for e in earlier if e.player == other)
      - sum(e.gold for e in earlier if e.player == other and e.turn == turn)
      + sum(e.other_gold for e in earlier if e.other == other)
      - sum(e.other_gold for e in earlier if e.other == other and e.turn == turn)))
      if deed == "pillage" and other != None else 0
  other_gold: {type: integer, hidden: yes, formula: '=units if deed == "pay" else -seized'}
  # The income of the lands held, less that of those touched this turn. Each land is valued here, and not on the row
  # that last changed it, so that it yields what this turn's rules say.
  harvest:
    type: integer
    hidden: yes
    formula: >-
      =sum(territory(main=e.main, works=e.works, capital=e.capital).income
      for e in earlier if e.holder == player)
      - sum(territory(main=e.before.main, works=e.before.works, capital=e.before.capital).income
      for e in earlier if e.old_holder == player)
      - sum(territory(main=e.main, works=e.works, capital=e.capital).income
      for e in earlier if e.holder == player and e.turn == turn)
      + sum(territory(main=e.before.main, works=e.before.works, capital=e.before.capital).income
      for e in earlier if e.old_holder == player and e.turn == turn and e.touched)
      if deed == "close" else 0
  wages:
    type: integer
    hidden: yes
    formula: =upkeep(points=max(0, army_before), territories=lands_before).gold if deed == "close" else 0

  # For the warnings: how often (for recruits, how much) the player has done this so far this turn
  done:
    type: integer
    hidden: yes
    formula: >-
      =units + sum(e.units for e in earlier if e.player == player and e.turn == turn and e.action == action)
      if deed in ["settle", "build", "recruit", "conquer", "pillage", "close"] else 0
  back_on:
    type: integer
    hidden: yes
    formula: =last((e.turn + return_turns for e in earlier if e.player == player and e.action == "withdraw"), default=0)

  gold:
    type: integer
    label: Bilan
    unit: PO
    format: signed
    formula: >-
      =harvest - wages if deed == "close"
      else start_gold - gold_before if deed == "withdraw"
      else -building.price if deed == "build"
      else seized + territory(main=before.main, works=before.works, walls=before.walls, capital=before.capital).loot
      if deed == "pillage" and before != None
      else floor(action.gold * units)
  balance: {label: Trésor, unit: PO, formula: =gold_before + gold}
  army: {label: Armée, unit: pts, formula: =army_before + army_change}
  detail:
    label: Détail
    formula: >-
      =f"Revenu {harvest}, entretien {wages}" if deed == "close"
      else f"Trésor pillé : {seized} ({other.name})" if deed == "pillage" and other != None
      else f"Pris à : {old_holder.name}" if deed == "conquer" and old_holder != None
      else "Capitale" if deed == "settle" and capital else ""
  object: # for the report: the row's cells, in a few words
    label: Objet
    hidden: yes
    formula: >-
      ="ligne incomplète" if deed == None
      else f"{building.name} ({territory.name})" if deed == "build"
      else f"{territory.name} (pour {opponent.name})" if deed == "cede"
      else territory.name if land != None
      else f"{opponent.name} (écart de {amount})" if deed == "victory"
      else opponent.name if deed == "pay"
      else note if deed == "adjustment"
      else f"{amount} case" + ("s" if amount > 1 else "") if deed in ["move", "march"]
      else f"{amount} pts" if action.needs_amount else ""

warnings:
  - when: =lacks != None
    say: "Il manque {{ lacks }} : cette ligne reste sans effet."
  - when: =turn < last((e.turn for e in earlier), default=1)
    say: "Ce tour précède celui de la ligne du dessus : remettez les lignes dans l’ordre."
  - when: =deed != None and action.needs_opponent and opponent == player
    say: Le même joueur figure dans les deux cases.

  # Gold
  - when: =gold < 0 and balance < 0 and deed not in ["march", "adjustment", "close"]
    say: "Dépense de {{ -gold }} PO, mais le trésor n’est que de {{ gold_before }} PO."
  - when: =deed == "march" and gold < 0 and gold_before < 0
    say: Un joueur déjà endetté ne peut pas se mettre en route.
  - when: =deed == "march" and gold_before >= 0 and balance < 0
    say: "Dette de {{ -balance }} PO : elle n’est permise que pour une bataille lointaine."
  - when: =wages > 0 and balance < 0
    say: "L’entretien ({{ wages }} PO) ne peut être payé : démobilisez avant la fin du tour."

  # Land
  - when: =deed == "settle" and old_holder != None
    say: "{{ territory }} n’est pas libre (propriétaire : {{ old_holder }})."
  - when: =deed == "settle" and touched and before.action == "pillage"
    say: "{{ territory }} vient d’être pillé : on ne peut l’occuper qu’au tour suivant."
  - when: =deed in ["build", "cede", "abandon"] and old_holder != player
    say: "{{ territory }} n’appartient pas à ce joueur."
  - when: =deed in ["conquer", "pillage"] and old_holder == None
    say: "{{ territory }} n’est à personne : une case libre se colonise."
  - when: =deed in ["conquer", "pillage"] and old_holder == player
    say: "{{ territory }} appartient déjà à ce joueur."
  - when: =deed == "build" and old_level == None and building.below != None
    say: "Niveau sauté : {{ building }} exige d’abord {{ building.below }}."
  - when: =old_level != None and old_level != building.below
    say: "{{ building }} n’est pas le niveau qui suit {{ old_level }}."
  - when: =deed == "build" and building.chain != "main" and old_level == None and works != None and walls != None and not capital
    say: Seule une capitale peut bâtir les deux spécialisations.
  - when: =deed == "withdraw" and lands_before > 0
    say: "Il faut abandonner chaque territoire avant de se retirer : il en reste {{ lands_before }}."

  # The army
  - when: =deed == "recruit" and done > recruit_limit
    say: "{{ done }} points recrutés ce tour-ci, pour {{ recruit_limit }} permis."
  - when: =deed == "replace" and units > gaps
    say: "Plus de remplaçants que de pertes à combler ({{ gaps }} pts) : le surplus se recrute."
  - when: =army_change < 0 and army < 0
    say: L’armée ne compte que {{ army_before }} pts.
  - when: =deed == "move" and units > move_squares
    say: Un corps d’armée ne parcourt que {{ move_squares }} cases par tour.

  # The turn
  - when: =done > 1 and deed == "close"
    say: "Ce joueur a déjà clos ce tour : revenu et entretien comptent deux fois."
  - when: =done > 1 and deed not in ["recruit", "close"]
    say: Cette action n’est permise qu’une fois par tour.
  - when: =action not in ["adjustment", "close"] and any(e.action == "close" for e in earlier if e.turn == turn)
    say: Placez cette ligne avant les « Fin de tour » de ce tour.
  - when: =turn < back_on and action not in ["abandon", "adjustment", "close"]
    say: Ce joueur s’est retiré et ne revient qu’au tour {{ back_on }}.
