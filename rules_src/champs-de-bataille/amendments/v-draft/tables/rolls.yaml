title: Dés de PA
help: À chaque tour, tapez un dé par corps, l’un sous l’autre. Le tour et le corps suivent tout seuls.
blank_rows: 360
columns:
  die: {type: integer, label: Dé, min: 1, max: =die_faces, help: "Le dé lancé pour ce corps, avant toute répartition. Pour corriger, retapez-le sans vider la ligne."}
  swap:
    type: boolean
    label: Échange
    help: Cochez d’un x, sur la ligne du sous-général, si un chef régulier sans subordonné régulier échange ses PA avec lui. Vérifiez qu’il est le plus proche, et à portée.
  corps:
    type: army_corps
    label: Autre corps
    default: =last((c for c in army_corps if c.place == expected_place), default=None)
    help: Laissez vide pour suivre la liste des corps. À remplir pour en sauter un.
  turn:
    type: integer
    label: Autre tour
    min: 1
    max: =last_turn
    default: =turn_above + (1 if any(e.turn == turn_above and e.corps == corps for e in earlier) else 0)
    help: "Laissez vide : le tour avance quand revient un corps qui a déjà son dé."

  expected_place: {label: Place attendue, hidden: yes, formula: "=last((e.next_place for e in earlier), default=1)"}
  next_place: {label: Place du suivant, hidden: yes, formula: =corps.next_place}
  turn_above: {label: Tour de la ligne précédente, hidden: yes, formula: "=last((e.turn for e in earlier), default=1)"}
  side: {label: Camp, hidden: yes, formula: =corps.side}
  independent:
    label: Dé indépendant
    hidden: yes
    formula: =corps.general == "ally" or not corps.present_from <= turn < corps.lost_from

  # Ranking, then averaging. Ranks close up over the corps that roll apart, so equal dice are each dealt once.
  change:
    label: Dernière répartition
    hidden: yes
    formula: '=last((e for e in events if e.corps == corps and e.kind == "new-allocation" and e.turn <= turn), default=None)'
  shares: {label: Dans la répartition, hidden: yes, formula: =corps.shares and not independent}
  noted_rank: {label: Rang noté, hidden: yes, formula: =corps.rank if change == None else change.rank}
  ranked: {label: Classé, hidden: yes, formula: =shares and noted_rank != None}
  priority: {label: Priorité, hidden: yes, formula: =noted_rank + corps.place / (len(army_corps) + 1) if ranked else 0}
  rank:
    label: Rang
    hidden: yes
    formula: =1 + count(r for r in rolls if r.turn == turn and r.side == side and r.ranked and r.priority < priority) if ranked else 0
  dealt:
    label: Dé attribué
    hidden: yes
    formula: =largest((r.die for r in rolls if r.turn == turn and r.side == side and r.ranked), rank) if ranked else die
  averaged: {label: À la moyenne, hidden: yes, formula: =shares and (corps.averaged if change == None else change.averaged)}
  averaged_corps:
    label: Corps à la moyenne
    hidden: yes
    formula: =count(r for r in rolls if r.turn == turn and r.side == side and r.averaged) if averaged else 0
  averaged_total:
    label: Somme de leurs dés
    hidden: yes
    formula: =sum(r.dealt for r in rolls if r.turn == turn and r.side == side and r.averaged) if averaged else 0

  # The two exchanges. A side has only one kind, and the partner is the other row that takes part in it.
  is_chief: {label: Chef, hidden: yes, formula: =corps.general.chief}
  can_swap: {label: Échange possible, hidden: yes, formula: =not independent and (corps.must_swap or (corps.may_swap and (is_chief or swap)))}
  partner:
    label: Échange avec
    hidden: yes
    formula: >-
      =last((r for r in rolls if r.turn == turn and r.side == side and r.can_swap and r.is_chief != is_chief), default=None)
      if can_swap else None
  swapped:
    label: Dé échangé
    hidden: yes
    formula: >-
      =partner != None and partner.partner.corps == corps
      and (not corps.must_swap or (die > partner.die if is_chief else die < partner.die))

  lapse:
    label: Dernier événement de fiabilité
    hidden: yes
    formula: =last((e for e in events if e.corps == corps and e.for_ally and e.turn <= turn), default=None)
  won_over:
    label: Activation réussie
    hidden: yes
    formula: >-
      =corps.general == "ally" and ally(roll=die,
      activated=any(o.turn == turn - 1 and o.activated == corps for o in orders)).reliable
  unreliable:
    label: Non fiable
    hidden: yes
    formula: >-
      =lapse != None and lapse.kind == "unreliable" and not won_over
      and not any(e.corps == corps and e.won_over and e.turn >= lapse.turn for e in earlier)
  reallocated: {label: Dés redistribués, hidden: yes, formula: =corps.shares and change != None and change.turn == turn}

  shown_turn: {label: Tour, formula: =turn}
  shown_corps: {label: Corps, formula: =corps}
  points:
    label: PA
    formula: =averaged_dice(total=averaged_total, corps=averaged_corps).points if averaged_corps > 1 else partner.die if swapped else dealt
  left: {label: Reste, formula: =points - sum(o.cost for o in orders if o.turn == turn and o.corps == corps)}
  how:
    label: Attribution
    formula: >-
      =f"Moyenne : {averaged_total} ÷ {averaged_corps}" if averaged_corps > 1
      else ("Meilleur dé" if rank == 1 else f"{rank}e dé") if ranked
      else f"Échangé : {partner.corps.name}" if swapped
      else "Allié non fiable" if unreliable
      else "Allié activé" if won_over
      else "Sans général" if turn >= corps.lost_from
      else "Marche de flanc" if turn < corps.present_from
      else "Allié fiable" if independent else "Son dé"
warnings:
  - when: =any(e.turn == turn and e.corps == corps for e in earlier)
    say: Ce corps a déjà un dé à ce tour.
  - when: =turn < turn_above
    say: Ce tour précède celui de la ligne du dessus.
  - when: >-
      =not independent and (shares or corps.must_swap)
      and count(r for r in rolls if r.turn == turn and r.side == side and not r.independent)
      < count(c for c in army_corps if c.side == side and c.general != "ally" and c.present_from <= turn and c.lost_from > turn)
    say: "PA provisoires : il manque un dé de ce camp."
  - when: =ranked and change != None and any(r.turn == turn and r.side == side and r.ranked and r.noted_rank == noted_rank and r.corps != corps for r in rolls)
    say: Depuis la nouvelle répartition, deux corps ont ce rang.
  - when: =swap and is_chief and corps.may_swap
    say: Cochez l’échange sur la ligne du sous-général.
  - when: =swap and not corps.may_swap
    say: "Ce corps n’a pas droit à l’échange au choix : case ignorée."
  - when: =swap and corps.may_swap and not is_chief and not swapped
    say: "Échange ignoré : déjà fait, dé manquant ou dé indépendant."
