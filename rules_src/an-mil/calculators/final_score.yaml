title: Décompte final
help: Le score d’un joueur à la fin de la campagne.
inputs:
  prestige: {type: integer, label: Prestige, unit: PV, help: "Le total acquis pendant la campagne, même négatif."}
  cities: {type: integer, label: Cités, min: 0, help: "Les cités tenues directement, capitale comprise."}
  vassal_cities: {type: integer, label: Cités des vassaux, min: 0, default: 0, help: Seulement celles des vassaux directs.}
  vassal: {type: boolean, optional: yes, label: Vassal, help: Le joueur finit vassal d’un autre.}
outputs:
  total:
    label: Score final
    unit: PV
    formula: =prestige + city_score * cities + vassal_city_score * vassal_cities + (vassal_score if vassal else 0)
warnings:
  - when: =cities == 0
    say: Une nation garde toujours sa capitale ; comptez-la parmi ses cités.
  - when: =cities + vassal_cities > starting_cities * len(nations)
    say: La campagne ne compte pas autant de cités.
