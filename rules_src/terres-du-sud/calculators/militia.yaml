title: Milice du défenseur
help: Les troupes de base offertes à qui défend une capitale ou une fortification.
inputs:
  points: {type: integer, min: 0, label: Défenseur, unit: pts, help: "Les points qu’il engage, sans la milice."}
  walls: {type: buildings, optional: yes, label: Fortification, help: "Palissade, enceinte ou tour ; vide s’il n’y en a pas."}
  capital: {type: boolean, optional: yes, label: Capitale, help: Oui si le territoire est la capitale de son propriétaire.}
outputs:
  share: {label: Part de milice, format: percent, formula: "=territory(walls=walls, capital=capital).defence"}
  extra: {label: Milice, unit: pts, formula: =floor(points * share)}
  total: {label: Total aligné, unit: pts, formula: =points + extra}
warnings:
  - when: =walls != None and walls.chain != "walls"
    say: "{{ walls }} : ce n’est pas une fortification."
