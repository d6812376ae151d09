title: Corps
help: À la fin du placement, une ligne par corps, en commençant par le camp qui joue le premier.
blank_rows: 12
columns:
  name: {type: text, label: Corps, help: "Un nom court, différent pour chaque corps des deux camps."}
  side: {type: sides, label: Camp}
  general: {type: generals, label: Général, help: "Un seul chef par camp. Un allié, régulier ou non, garde toujours son dé."}
  rank:
    type: integer
    label: Rang du dé
    optional: yes
    min: 1
    max: =most_corps
    help: 1 pour le corps qui reçoit le meilleur dé, 2 pour le suivant, etc. Réguliers seulement.
  averaged:
    type: boolean
    label: Moyenne
    help: Cochez d’un x les corps à la moyenne. Avec un rang, ils y mettent le dé de ce rang ; sans rang, le leur.
  flank: {type: boolean, label: Marche de flanc, help: "Cochez d’un x. Notez ensuite son arrivée dans « Événements »."}

  chief: {label: Corps du chef, hidden: yes, formula: "=last((c for c in army_corps if c.side == side and c.general.chief), default=None)"}
  regulars: {label: Sous-généraux réguliers, hidden: yes, formula: '=count(c for c in army_corps if c.side == side and c.general == "regular-sub")'}
  regular_chief: {label: Chef régulier, hidden: yes, formula: =chief != None and chief.general.regular}
  shares: {label: Entre dans la répartition, hidden: yes, formula: =general.regular and regulars + (1 if regular_chief else 0) > 1}
  must_swap:
    label: Échange imposé
    hidden: yes
    formula: =chief != None and not regular_chief and regulars == 1 and (general.chief or general.regular)
  may_swap: {label: Échange permis, hidden: yes, formula: '=regular_chief and regulars == 0 and general != "ally"'}
  lost_from:
    label: Sans général dès le tour
    hidden: yes
    formula: '=min((e.turn for e in events if e.corps == name and e.kind == "general-lost"), default=last_turn + 1)'
  present_from:
    label: Sur la carte dès le tour
    hidden: yes
    formula: '=min((e.turn for e in events if e.corps == name and e.kind == "arrival"), default=last_turn + 1) if flank else 1'
  place: {label: Place dans la liste, hidden: yes, formula: =1 + count(c for c in earlier)}
  next_place: {label: Place du suivant, hidden: yes, formula: =place % len(army_corps) + 1}
  allocation:
    label: Répartition au placement
    formula: >-
      =("Moyenne des dés" if averaged else "Son dé" if rank == None else "Meilleur dé" if rank == 1 else f"{rank}e dé")
      if shares else ("Cède le meilleur dé" if general.chief else "Prend le meilleur dé") if must_swap
      else "Son dé, échange permis" if may_swap else "Dé indépendant" if general == "ally" else "Son dé"
warnings:
  - when: =chief == None
    say: Ce camp n’a pas encore de général en chef.
  - when: =general.chief and any(c.side == side and c.general.chief for c in earlier)
    say: Ce camp a déjà un général en chef.
  - when: =count(c for c in earlier if c.side == side) >= most_corps
    say: Le classeur est prévu pour {{ most_corps }} corps par camp.
  - when: =shares and rank == None and not averaged
    say: Donnez un rang à ce corps, ou cochez la moyenne ; sinon il garde son dé.
  - when: =not shares and (rank != None or averaged)
    say: "Ce corps n’entre dans aucune répartition : rang et moyenne sont ignorés."
  - when: =shares and rank != None and any(c.side == side and c.shares and c.rank == rank for c in earlier)
    say: Ce rang est déjà pris ; le corps inscrit plus haut passe devant.
  - when: =shares and averaged and count(c for c in army_corps if c.side == side and c.shares and c.averaged) == 1
    say: Ce corps est seul à la moyenne ; il en faut au moins deux.
