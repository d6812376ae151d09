# For `check --fill` on a folder that holds both the journal and a control sheet. No workbook holds both.
title: Journal et feuille de contrôle
outputs:
  differs:
    label: Les deux se contredisent
    formula: >-
      =result().outcome != None and battle_number != None
      and any(e.number == battle_number and e.sectors != None and e.sectors != result().attacker_sectors
      for e in journal)
warnings:
  - when: =differs
    say: Le journal donne un autre nombre de secteurs pour la bataille {{ battle_number }}.
