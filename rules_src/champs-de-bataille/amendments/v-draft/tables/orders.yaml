title: Ordres du tour
help: Une ligne par ordre. Choisissez le corps et cochez d’un x ; ne tapez le tour que lorsqu’il change.
blank_rows: 600
columns:
  turn:
    type: integer
    label: Nouveau tour
    min: 1
    max: =last_turn
    default: =turn_above
    help: À taper sur le premier ordre de chaque tour. Vide, c’est le tour de la ligne du dessus.
  corps: {type: army_corps, label: Corps, help: Le corps dont le général paie. Celui du chef s’il commande un groupe d’un autre corps.}
  action: {type: actions, label: Ordre, default: move, help: "Vide, c’est un déplacement."}
  situation:
    type: [order_modifiers]
    label: Situation
    help: Cochez d’un x. « Général éliminé » et « Dés redistribués » se comptent tout seuls d’après les événements.
  target: {type: army_corps, label: Allié à activer, optional: yes, help: "Seulement pour une activation, et si le camp a plusieurs alliés."}

  turn_above: {label: Tour de la ligne précédente, hidden: yes, formula: "=last((e.turn for e in earlier), default=1)"}
  side: {label: Camp, hidden: yes, formula: =corps.side}
  roll: {label: Dé du corps, hidden: yes, formula: "=last((r for r in rolls if r.turn == turn and r.corps == corps), default=None)"}
  leaderless: {label: Sans général, hidden: yes, formula: =turn >= corps.lost_from}
  reallocated: {label: Répartition changée, hidden: yes, formula: =roll != None and roll.reallocated}
  modifiers:
    label: Modificateurs cochés ou connus
    hidden: yes
    formula: >-
      =[m for m in order_modifiers if m in situation
      or (m == "general-eliminated" and leaderless) or (m == "reallocated" and reallocated)]
  discounted: {label: Demande la remise, hidden: yes, formula: =any(m.once_a_turn and action in m.applies_to for m in situation)}
  discount_used:
    label: Remise déjà prise
    hidden: yes
    formula: =discounted and any(e.turn == turn and e.corps == corps and e.discounted for e in earlier)
  activated:
    label: Allié activé
    hidden: yes
    formula: >-
      =None if action != "activate-ally" else target if target != None
      else last((c for c in army_corps if c.side == side and c.general == "ally"), default=None)

  shown_turn: {label: Tour, formula: =turn}
  cost: {label: Coût, formula: "=order(action=action, situation=modifiers, discount_used=discount_used).cost"}
  left:
    label: Reste
    formula: =None if roll == None else roll.points - cost - sum(e.cost for e in earlier if e.turn == turn and e.corps == corps)
warnings:
  - when: =roll == None
    say: Ce corps n’a pas de dé au tour {{ turn }}.
  - when: =left != None and left < 0 and cost > 0
    say: Il manque {{ -left }} PA à ce corps au tour {{ turn }}.
  - when: =any(action not in m.applies_to for m in situation)
    say: "Une case cochée ne concerne pas cet ordre : elle est ignorée."
  - when: =discount_used
    say: "Remise déjà prise ce tour-ci : elle est ignorée."
  - when: >-
      ="general-engaged" in situation and action in order_modifiers["general-engaged"].applies_to
      and any(m in modifiers for m in order_modifiers["general-engaged"].dropped_with)
    say: "Général éliminé ou hors de portée : son contact est ignoré."
  - when: =leaderless and ("led-move" in situation or "led-hold" in situation or action in ["activate-ally", "reallocate"])
    say: "Cet ordre suppose un général, et ce corps n’en a plus."
  - when: =roll != None and roll.unreliable
    say: "Cet allié n’est pas fiable : voyez le livre."
  - when: =action in ["activate-ally", "reallocate"] and not corps.general.chief
    say: Seul le général en chef peut payer cet ordre.
  - when: =action == "activate-ally" and (activated == None or activated.side != side or activated.general != "ally")
    say: L’activation doit viser un corps allié de ce camp.
  - when: =action == "activate-ally" and target == None and count(c for c in army_corps if c.side == side and c.general == "ally") > 1
    say: "Ce camp a plusieurs alliés : indiquez lequel activer."
  - when: =activated != None and any(r.turn == turn and r.corps == activated and not r.unreliable for r in rolls)
    say: Ce corps est fiable, d’après « Événements ».
  - when: =action != "activate-ally" and target != None
    say: Un allié est indiqué, mais l’ordre n’est pas une activation.
  - when: =action == "reallocate" and not any(e.turn == turn + 1 and e.kind == "new-allocation" and e.corps.side == side for e in events)
    say: Notez la nouvelle répartition dans « Événements », dès le tour {{ turn + 1 }}.
  - when: =turn < turn_above
    say: Ce tour précède celui de la ligne du dessus.
