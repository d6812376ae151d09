# Un calculateur donne des résultats. Celui-ci fait le total de la liste.
title: Armée
help: Ce que coûte votre armée.
outputs:
  total: {label: Points dépensés, formula: =sum(ligne.points for ligne in liste)}
  reste: {label: Points restants, formula: =budget - total}
warnings:
  - when: =reste < 0
    say: Cette armée a {{ -reste }} points de trop.
