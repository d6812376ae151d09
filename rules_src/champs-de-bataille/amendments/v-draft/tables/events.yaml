title: Événements
help: "À l’occasion : général éliminé, marche de flanc arrivée, nouvelle répartition, fiabilité d’un allié."
blank_rows: 40
columns:
  turn:
    type: integer
    label: Dès le tour
    min: 1
    max: =last_turn
    help: Le premier tour où cela compte pour le dé et les ordres de ce corps. S’il a déjà joué ce tour-ci, c’est le suivant.
  corps: {type: army_corps, label: Corps}
  kind: {type: event_kinds, label: Événement, help: "Pour une nouvelle répartition, une ligne par corps touché, s’il est à portée du chef. Une activation se note dans les ordres."}
  rank: {type: integer, label: Nouveau rang, optional: yes, min: 1, max: =most_corps, help: Pour une nouvelle répartition seulement.}
  averaged: {type: boolean, label: Moyenne, help: "Pour une nouvelle répartition : cochez d’un x si le corps joue désormais à la moyenne."}
  for_ally: {label: Touche la fiabilité, hidden: yes, formula: '=kind.for_ally and corps.general == "ally"'}
  effect:
    label: Effet
    formula: >-
      =f"Dé à part, ordres à {signed(order_modifiers['general-eliminated'].value)}" if kind == "general-lost"
      else ("Fin du dé à part" if corps.flank and (corps.shares or corps.must_swap or corps.may_swap) else "Il garde son dé") if kind == "arrival"
      else (f"Ordres à {signed(order_modifiers['reallocated'].value)} PA au tour {turn}" if corps.shares else "Aucun")
      if kind == "new-allocation"
      else "Aucun" if not for_ally else "Le chef peut l’activer" if kind == "unreliable" else "Il agit normalement"
warnings:
  - when: =kind.for_ally and not for_ally
    say: "Ce corps n’est pas allié : la ligne est ignorée."
  - when: =kind == "arrival" and not corps.flank
    say: Ce corps n’est pas noté en marche de flanc.
  - when: =kind == "new-allocation" and not corps.shares
    say: "Ce corps n’entre dans aucune répartition : la ligne est ignorée."
  - when: =kind == "new-allocation" and corps.shares and rank == None and not averaged
    say: Donnez le nouveau rang, ou cochez la moyenne ; sinon ce corps garde son dé.
  - when: =kind != "new-allocation" and (rank != None or averaged)
    say: Rang et moyenne ne servent qu’à une nouvelle répartition.
  - when: >-
      =kind == "new-allocation"
      and not any(o.turn == turn - 1 and o.side == corps.side and o.action == "reallocate" for o in orders)
    say: Le chef n’a pas payé cette répartition au tour précédent.
  - when: =turn < last((e.turn for e in earlier if e.corps == corps), default=1)
    say: Notez les événements d’un corps dans l’ordre des tours.
