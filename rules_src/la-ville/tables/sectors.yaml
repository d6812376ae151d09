title: Secteurs
help: À la mise en place, cochez les secteurs de l’attaquant. Le reste se calcule.
columns:
  id: text
  name: {type: text, label: Secteur}
  held_at_start:
    type: boolean
    entry: yes
    label: À l’attaquant au début
    help: À cocher pour chaque secteur où l’attaquant se déploie.
  attacker_buildings:
    label: Bâtiments de l’attaquant
    formula: =None if len(buildings) == 0 else count(b for b in buildings if b.sector == id and b.holder == "attacker")
  defender_buildings:
    label: Bâtiments du défenseur
    formula: =None if len(buildings) == 0 else count(b for b in buildings if b.sector == id and b.holder == "defender")
  holder:
    label: Tenu par
    formula: >-
      =None if len(buildings) == 0
      else sides["attacker"]
      if sector_control(attacker_buildings=attacker_buildings, defender_buildings=defender_buildings,
      held_at_start=held_at_start).attacker_holds
      else sides["defender"]
  held_next:
    label: À l’attaquant au prochain assaut
    formula: >-
      =holder == "attacker" or (start_sector == id and not any(s.holder == "attacker" for s in sectors))
rows:
  - {id: a, name: A}
  - {id: b, name: B}
  - {id: c, name: C}
  - {id: d, name: D}
warnings:
  - when: =len(buildings) > 0 and not any(b.sector == id for b in buildings)
    say: Aucun bâtiment n'est inscrit dans ce secteur, qui ne peut donc pas changer de mains.
