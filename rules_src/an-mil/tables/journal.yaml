title: Journal
help: Une ligne par fait, dans l’ordre où il survient. Un coup interdit est signalé, mais il compte.
blank_rows: 1000
turn_column: year
columns:
  year: {type: integer, label: Année, format: plain, min: =first_year, help: À remplir sur chaque ligne.}
  season: {type: seasons, label: Saison, help: À remplir sur chaque ligne.}
  action: {type: actions, label: Action, help: L’onglet « Actions du journal » dit quelles cases chacune demande.}
  player:
    type: nations
    label: Nation
    help: Le joueur qui agit. Pour une bataille, le vainqueur, même si c’est une nation sans joueur.
  opponent:
    type: nations
    optional: yes
    label: Autre nation
    help: >-
      Bataille, Invasion étrangère : le vaincu (vide si c’est l’armée étrangère). Cession : celui qui reçoit.
      Hommage : le suzerain.
  city:
    type: cities
    optional: yes
    label: Cité
    help: "Siège, Révolte, Cession. Bataille : la cité en jeu, qui tombe si le vaincu la tenait."
  roll: {type: integer, optional: yes, label: Dé, min: 1, max: 12, help: "Événement : le d12. Siège, Absolution : le d6."}
  killed:
    type: integer
    optional: yes
    label: Tués
    min: 0
    max: =largest_side
    help: "Bataille, Invasion étrangère : les éléments que perd le vaincu, général compris, sans les déserteurs."
  lost:
    type: integer
    optional: yes
    label: Perdus
    min: 0
    max: =largest_side
    help: "Bataille, Invasion étrangère : les éléments que perd le vainqueur, même 0. Pertes : ceux que perd la nation."
  general: {type: boolean, optional: yes, label: Gén., help: "Bataille, Invasion étrangère : le général du vaincu est tué."}
  camp: {type: boolean, optional: yes, label: Camp, help: "Bataille, Invasion étrangère : le camp du vaincu est pris."}
  bua: {type: boolean, optional: yes, label: BUA, help: "Bataille, Invasion étrangère : la BUA du vaincu est prise."}
  garrison: {type: boolean, optional: yes, label: Armée dedans, help: "Siège : l’armée de campagne du défenseur est dans la place."}
  amount: {type: integer, optional: yes, label: PV ±, format: signed, help: "Arbitrage : le prestige accordé, ou retiré s’il est négatif."}
  note: {type: text, optional: yes, label: Note, help: "Arbitrage : son motif. Ailleurs, ce que vous voulez."}

  # A row that lacks a cell has no `act`, and so posts nothing. The formulas below read `act`, never `action`.
  missing:
    hidden: yes
    formula: >-
      ="Autre nation" if opponent == None and action in ["cede", "homage"]
      else "Cité" if city == None and action in ["siege", "revolt", "cede"]
      else "Dé" if roll == None and action.die != None
      else "Tués" if killed == None and action in ["battle", "invasion"]
      else "Perdus" if lost == None and action in ["battle", "invasion", "losses"]
      else "PV ±" if amount == None and action == "adjustment"
      else None
  act: {hidden: yes, formula: =action if missing == None else None}
  fought: {hidden: yes, formula: '=act in ["battle", "invasion"]'}
  played: {hidden: yes, formula: =any(p.nation == player for p in players)}
  moment: {hidden: yes, formula: =year * len(seasons) + season.number}
  # The season in which the player last did the same thing this year.
  last_time:
    hidden: yes
    formula: >-
      =last((e.season for e in earlier if e.player == player and e.act == act and e.year == year), default=None)
      if act in ["event", "winter", "siege", "absolution"] else None

  # Prestige
  event: {hidden: yes, formula: '=lookup(events, roll) if act == "event" else None'}
  ban: {hidden: yes, formula: '=act == "excommunication" or event == "excommunication"'}
  pardon: {hidden: yes, formula: '=act == "absolution" and roll >= absolution_roll'}
  judged: {hidden: yes, formula: =player if ban or pardon else None}
  # A truce binds the player who drew it for the year, until a row says that it was refused.
  truce_party: {hidden: yes, formula: '=player if event == "truce" or act == "excommunication" else None'}
  under_truce:
    hidden: yes
    formula: >-
      =act in ["siege", "excommunication"]
      and not last((e.ban for e in earlier if e.truce_party == player and e.year == year), default=True)
  prestige:
    hidden: yes
    formula: >-
      =0 if not played
      else ban_prestige if ban
      else battle(killed=killed, lost=lost, general=general, camp=camp, bua=bua).prestige if fought
      else amount if act == "adjustment"
      else 0

  # The city
  holder:
    hidden: yes
    formula: =None if city == None else last((e.new_holder for e in earlier if e.moved == city), default=city.nation)
  # Capped, because a forbidden siege in winter could be a fourth season.
  siege_season:
    type: integer
    hidden: yes
    formula: >-
      =min(campaign_seasons, 1 + last((e.siege_season for e in earlier
      if e.resisted == city and e.player == player and e.year == year and e.moment == moment - 1), default=0))
      if act == "siege" else None
  needed:
    type: integer
    hidden: yes
    formula: =siege(season=siege_season, garrison=garrison).needed if act == "siege" else None
  falls:
    type: boolean
    hidden: yes
    formula: =roll >= needed if act == "siege" else act == "battle" and holder != None and holder == opponent
  resisted: {hidden: yes, formula: '=city if act == "siege" and not falls else None'}
  submits: {hidden: yes, formula: =falls and city.capital and holder == city.nation and holder != player}
  moved: {hidden: yes, formula: '=city if (falls and not submits) or act in ["revolt", "cede"] else None'}
  old_holder: {hidden: yes, formula: =None if moved == None else holder}
  new_holder: {hidden: yes, formula: '=None if moved == None or act == "revolt" else opponent if act == "cede" else player'}

  # The armies. `other` is the second party: the loser, or the besieged.
  other: {hidden: yes, formula: '=opponent if fought else holder if act == "siege" else None'}
  army_before:
    hidden: yes
    formula: >-
      =full_army
      + sum(e.army_change for e in earlier if e.player == player)
      + sum(e.other_change for e in earlier if e.other == player)
      if played and act in ["losses", "battle", "siege", "winter"] else None
  cities_before:
    hidden: yes
    formula: >-
      =count(c for c in cities if c.nation == player)
      + count(e for e in earlier if e.new_holder == player)
      - count(e for e in earlier if e.old_holder == player)
      if act == "winter" else 0
  army_change:
    type: integer
    hidden: yes
    formula: >-
      =0 if army_before == None
      else -min(army_before, lost) if act in ["losses", "battle"]
      else -min(army_before, siege_loss) if resisted != None
      else reinforcements(army=army_before, cities=cities_before).army_after - army_before if cities_before > 0
      else 0
  other_before:
    hidden: yes
    formula: >-
      =full_army
      + sum(e.army_change for e in earlier if e.player == other)
      + sum(e.other_change for e in earlier if e.other == other)
      + (army_change if other == player else 0)
      if other != None and any(p.nation == other for p in players) else None
  other_change:
    type: integer
    hidden: yes
    formula: >-
      =0 if other_before == None
      else -min(other_before, battle(killed=killed, lost=lost, general=general, camp=camp).loser_losses) if fought
      else -other_before if falls and garrison
      else 0

  # Vassalage. A run of defeats is one more than the count on the loser's previous battle, unless it won that one.
  winner: {hidden: yes, formula: '=player if act == "battle" else None'}
  loser: {hidden: yes, formula: '=opponent if act == "battle" else None'}
  last_defeat: {hidden: yes, formula: '=None if loser == None else last((e for e in earlier if e.loser == loser), default=None)'}
  defeats:
    type: integer
    hidden: yes
    formula: >-
      =0 if loser == None
      else 1 if last_defeat == None
      or last((e.position for e in earlier if e.winner == loser), default=0) > last_defeat.position
      else 1 + last_defeat.defeats
  frees: {hidden: yes, formula: =other if submits or defeats >= defeats_to_free else None}
  vassal: {hidden: yes, formula: '=holder if submits else player if act == "homage" and opponent != player else None'}
  liege: {hidden: yes, formula: =None if vassal == None else player if submits else opponent}
  # The two parties' suzerains before this row, for the warnings.
  oath:
    hidden: yes
    formula: '=last((e for e in earlier if e.vassal == player), default=None) if act in ["battle", "siege", "homage"] else None'
  suzerain:
    hidden: yes
    formula: >-
      =None if oath == None or last((e.position for e in earlier if e.frees == oath.liege), default=0) > oath.position
      else oath.liege
  other_oath:
    hidden: yes
    formula: '=last((e for e in earlier if e.vassal == other), default=None) if other != None and act != "invasion" else None'

  # What the referee reads
  outcome:
    label: Résultat
    formula: >-
      ="Ligne incomplète" if act == None
      else event.name if act == "event"
      else "Trêve refusée" if ban
      else ("Sentence levée" if pardon else "Sentence maintenue") if act == "absolution"
      else "Capitale soumise" if submits
      else ("Cité prise, vassaux libres" if frees != None else "Cité prise") if falls
      else f"Échec, il fallait {needed}" if act == "siege"
      else f"{defeats}e défaite, vassaux libres" if frees != None
      else "Victoire" if fought
      else "Cité sans maître" if act == "revolt"
      else "Cité cédée" if act == "cede"
      else "Hommage prêté" if vassal != None
      else f"Armée {signed(army_change)}" if army_change != 0
      else "Armée au complet" if act == "winter" and army_before == full_army
      else ""
  gain: {label: Prestige, unit: PV, format: signed, formula: =None if prestige == 0 else prestige}
  army:
    label: Armée restante
    formula: =None if army_before == None else army_before + army_change + (other_change if other == player else 0)
  other_army: {label: Armée adverse, formula: =None if other_before == None else other_before + other_change}

warnings:
  - when: =missing != None
    say: Remplissez la case « {{ missing }} » ; sans elle, cette ligne ne compte pas.
  - when: =moment < last((e.moment for e in earlier), default=0)
    say: Cette ligne est datée d’avant celle qui la précède.
  - when: =year > last_year and action != "adjustment"
    say: La campagne s’achève en {{ last_year }}.
  - when: =not played and action != "battle"
    say: "{{ player }} ne figure pas parmi les joueurs."
  - when: =not played and act == "battle" and other_before == None
    say: Aucun des deux camps ne figure parmi les joueurs.
  - when: =opponent == player and act in ["battle", "invasion", "cede", "homage"]
    say: La même nation figure des deux côtés.
  - when: =roll != None and action.die != None and roll > action.die
    say: Ce jet se fait avec un d{{ action.die }}.
  - when: =not season.campaigning and (fought or act == "siege")
    say: En hiver, il n’y a ni siège ni bataille.
  - when: =act == "winter" and season.campaigning
    say: Les renforts n’arrivent qu’en hiver.
  - when: =act == "event" and season != "spring"
    say: L’événement se tire au printemps.
  - when: =last_time != None and act in ["winter", "event"]
    say: >-
      {{ player }} a déjà {{ "reçu ses renforts" if act == "winter" else "tiré son événement" }} cette année.
  - when: =last_time == season and act in ["siege", "absolution"]
    say: "{{ player }} a déjà tenté ce jet cette saison."
  - when: =act == "absolution" and not last((e.ban for e in earlier if e.judged == player), default=False)
    say: Aucune excommunication ne pèse sur ce joueur.
  - when: =act == "siege" and under_truce
    say: Ce siège rompt la Trêve de Dieu ; notez d’abord une excommunication.
  - when: =act == "excommunication" and not under_truce
    say: Ce joueur n’a pas de Trêve à refuser. Une excommunication tirée au d12 est déjà comptée.
  - when: =act == "siege" and holder == player
    say: "{{ player }} assiège sa propre cité."
  - when: =act == "siege" and army_before == 0
    say: "{{ player }} n’a plus d’armée pour mener un siège."
  - when: =act == "cede" and holder != player
    say: "{{ player }} cède une cité qui n’est pas la sienne."
  - when: =act == "cede" and city.capital
    say: Une capitale ne se cède pas.
  - when: =act == "revolt" and city.capital
    say: Une capitale ne se révolte jamais.
  - when: =act == "revolt" and (holder == player or not any(p.nation == holder for p in players))
    say: La révolte doit frapper la cité d’un autre joueur.
  - when: =act == "invasion" and opponent == None
    say: Nommez le vaincu dans « Autre nation », sinon ses pertes sont ignorées.
  - when: =fought and general and killed == 0
    say: L’élément du général doit figurer parmi les tués.
  - when: =act == "homage" and suzerain != None and suzerain != opponent
    say: "{{ player }} a déjà un suzerain ({{ suzerain }}), que cet hommage remplace."
  - when: =act == "homage" and not any(p.nation == opponent for p in players)
    say: L’hommage se prête à un joueur.
  - when: >-
      =(suzerain != None and suzerain == other) or (other_oath != None and other_oath.liege == player
      and last((e.position for e in earlier if e.frees == player), default=0) <= other_oath.position)
    say: Un vassal et son suzerain ne peuvent pas s’attaquer.
  - when: =act == "adjustment" and (note == None or note == "")
    say: Donnez le motif de cet arbitrage dans « Note ».
