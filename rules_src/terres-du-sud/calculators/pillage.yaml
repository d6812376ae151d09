title: Pillage
help: Ce qu’emporte un attaquant victorieux qui choisit de piller.
inputs:
  main: {type: buildings, optional: yes, label: Construction principale, help: "Ferme, hameau, village ou bourg ; vide s’il n’y en a pas."}
  works: {type: buildings, optional: yes, label: Exploitation, help: "Agriculture, artisanat ou gisement ; vide s’il n’y en a pas."}
  walls: {type: buildings, optional: yes, label: Fortification, help: "Palissade, enceinte ou tour ; vide s’il n’y en a pas."}
  capital: {type: boolean, optional: yes, label: Capitale, help: Oui si le territoire est la capitale de son propriétaire.}
  treasury: {type: integer, default: 0, label: Trésor de la victime, unit: PO, help: "Son or au début du tour, négatif si elle était endettée."}
outputs:
  loot: {label: Butin du territoire, unit: PO, formula: "=territory(main=main, works=works, walls=walls, capital=capital).loot"}
  seized: {label: Pris dans le trésor, unit: PO, formula: "=floor(pillage_share * max(0, treasury))"}
  gold: {label: Gain du pillard, unit: PO, formula: =loot + seized}
warnings:
  - when: =main != None and main.chain != "main"
    say: "{{ main }} : ce n’est pas une construction principale."
  - when: =works != None and works.chain != "works"
    say: "{{ works }} : ce n’est pas une exploitation."
  - when: =walls != None and walls.chain != "walls"
    say: "{{ walls }} : ce n’est pas une fortification."
