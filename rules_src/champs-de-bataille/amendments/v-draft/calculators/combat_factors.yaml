title: Facteurs d’une unité
help: "Avant le dé : les rangs de support et les facteurs tactiques, pour une unité à la fois."
rule: factors
inputs:
  troop: {type: troops, label: Unité, optional: yes, help: "Son type, pour écarter les facteurs qui ne la concernent pas. Sa qualité n’est pas vérifiée."}
  enemy: {type: troops, label: Adversaire, optional: yes, help: "Son type, pour le même contrôle."}
  book: {type: integer, label: Facteurs du livre, default: 0, help: "Le facteur de base, plus les rangs et facteurs tactiques que le projet ne change pas."}
  support: {type: [support_factors], label: Rangs de support, default: [], help: Une ligne par rang qui compte.}
  tactical: {type: [tactical_factors], label: Facteurs tactiques, default: [], help: Ceux dont la condition est remplie.}
outputs:
  support_total:
    label: Rangs de support
    format: signed
    formula: >-
      =sum(f.value for f in support
      if (troop == None or ((len(f.only) == 0 or troop in f.only) and troop not in f.never))
      and (enemy == None or ((len(f.against) == 0 or enemy in f.against) and enemy not in f.not_against)))
  tactical_total:
    label: Facteurs tactiques
    format: signed
    formula: >-
      =sum(f.value for f in tactical
      if (troop == None or len(f.only) == 0 or troop in f.only) and (enemy == None or enemy not in f.not_against))
  modifier: {label: Total de ces tables, format: signed, formula: =support_total + tactical_total}
  factor: {label: Facteur de combat, formula: =book + modifier}
warnings:
  - when: >-
      =troop != None and (any((len(f.only) > 0 and troop not in f.only) or troop in f.never for f in support)
      or any(len(f.only) > 0 and troop not in f.only for f in tactical))
    say: "Un facteur ne concerne pas ce type d’unité : il est ignoré."
  - when: >-
      =enemy != None and (any((len(f.against) > 0 and enemy not in f.against) or enemy in f.not_against for f in support)
      or any(enemy in f.not_against for f in tactical))
    say: "Un facteur ne joue pas contre cet adversaire : il est ignoré."
  - when: =("pikes-2" in support or "pikes-3" in support) and ("pikes-x-2" in support or "pikes-x-3" in support)
    say: "Les lignes des Pk(X) remplacent celles des autres Pk : ne gardez que les unes ou les autres."
