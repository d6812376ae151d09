title: Siège
help: Le résultat à obtenir au d6 pour prendre la cité, et les chances d’y parvenir.
rule: assault
inputs:
  season:
    type: integer
    label: Saison du siège
    default: 1
    min: 1
    max: =campaign_seasons
    help: 1 au premier jet, puis un de plus à chaque saison consécutive de la même année.
  garrison:
    type: boolean
    optional: yes
    label: Armée dans la place
    help: L’armée de campagne du défenseur soutient le siège.
outputs:
  opening: {label: Jet de la première saison, hidden: yes, formula: =garrison_roll if garrison else siege_roll}
  needed: {label: Jet minimal, formula: =opening - siege_easing * (season - 1)}
  odds: {label: Chances cette saison, format: percent, formula: =chance(dice("d6") >= needed)}
  taken_by_now:
    label: Chances depuis le début du siège
    format: percent
    formula: >-
      =1 - chance(dice("d6") < opening)
      * (chance(dice("d6") < opening - siege_easing) if season > 1 else 1)
      * (1 - odds if season > 2 else 1)
warnings:
  - when: =season == campaign_seasons
    say: C’est le dernier jet de l’année, car l’hiver met fin au siège.
