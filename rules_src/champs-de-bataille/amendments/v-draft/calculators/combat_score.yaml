title: Qualité et soutien arrière
help: "Après le dé : ce que la qualité et le soutien arrière font au score d’une unité."
rule: quality
inputs:
  score: {type: integer, label: Score de l’unité, help: "Dé et facteurs, avant la qualité et le soutien arrière."}
  enemy_score: {type: integer, label: Score de l’adversaire, help: "Dé et facteurs, avant la qualité et le soutien arrière."}
  troop: {type: troops, label: Unité, optional: yes, help: "Son type, pour écarter les facteurs qui ne la concernent pas. Sa qualité n’est pas vérifiée."}
  enemy: {type: troops, label: Adversaire, optional: yes, help: "Son type, pour le même contrôle."}
  quality: {type: [quality_factors], label: Qualité, default: [], help: "La qualité de l’unité, si le projet en change l’effet."}
  book_quality: {type: integer, label: Qualité selon le livre, default: 0, help: L’effet des autres qualités sur le score de l’unité.}
  enemy_quality: {type: integer, label: Qualité de l’adversaire, default: 0, help: L’effet des qualités sur le score adverse.}
  rear: {type: rear_support_factors, label: Soutien de l’adversaire, optional: yes, help: Le soutien arrière dont l’adversaire bénéficie contre cette unité.}
outputs:
  quality_total:
    label: Qualité
    format: signed
    formula: >-
      =book_quality + sum(f.value for f in quality
      if enemy_score - score >= f.margin and (enemy == None or enemy not in f.not_against))
  rear_fits:
    label: Soutien valable
    hidden: yes
    formula: >-
      =rear != None and (troop == None or ((len(rear.only) == 0 or troop in rear.only) and troop not in rear.never))
      and (enemy == None or enemy in rear.against)
  rear_total:
    label: Soutien arrière
    format: signed
    formula: =rear.value if rear_fits and score + quality_total > enemy_score + enemy_quality else 0
  total: {label: Score final, formula: =score + quality_total + rear_total}
warnings:
  - when: =rear != None and not rear_fits
    say: "Ce soutien arrière ne joue pas entre ces deux types de troupes : il est ignoré."
