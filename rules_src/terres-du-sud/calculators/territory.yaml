title: Valeur d’un territoire
help: Le revenu, la milice et le butin d’un territoire, selon ce qui y est bâti.
rule: income
inputs:
  main: {type: buildings, optional: yes, label: Construction principale, help: "Ferme, hameau, village ou bourg ; vide s’il n’y en a pas."}
  works: {type: buildings, optional: yes, label: Exploitation, help: "Agriculture, artisanat ou gisement ; vide s’il n’y en a pas."}
  walls: {type: buildings, optional: yes, label: Fortification, help: "Palissade, enceinte ou tour ; vide s’il n’y en a pas."}
  capital: {type: boolean, optional: yes, label: Capitale, help: Oui si le territoire est la capitale de son propriétaire.}
outputs:
  factor: {label: Multiplicateur, hidden: yes, formula: =capital_factor if capital else 1}
  built:
    label: Revenu des constructions
    unit: PO
    hidden: yes
    formula: =(0 if main == None else main.income) + (0 if works == None else works.income)
  income: {label: Revenu par tour, unit: PO, formula: =(built + (land_income if main == None else 0)) * factor}
  defence:
    label: Milice
    format: percent
    formula: =(0 if walls == None else walls.defence) + (capital_defence if capital else 0)
  loot:
    label: Butin d’un pillage
    unit: PO
    formula: >-
      =(0 if main == None else main.price) + (0 if works == None else works.price)
      + (0 if walls == None else walls.price) + built * factor
warnings:
  - when: =main != None and main.chain != "main"
    say: "{{ main }} : ce n’est pas une construction principale."
  - when: =works != None and works.chain != "works"
    say: "{{ works }} : ce n’est pas une exploitation."
  - when: =walls != None and walls.chain != "walls"
    say: "{{ walls }} : ce n’est pas une fortification."
  - when: =works != None and walls != None and not capital
    say: Seule une capitale peut bâtir les deux spécialisations.
