title: Vocabulaire
terms: {term: name, abbreviation: short, definition: meaning, also: spellings}
columns:
  name: {type: text, label: Terme}
  short: {type: text, label: Abréviation}
  meaning: {type: prose, label: Définition}
  spellings: {type: text, label: Autres formes}
rows:
  - {name: Activation, meaning: "Moment où une unité agit, désigné par une carte (voir [[event-draw]]).", spellings: activée}
  - {name: Artillerie}
  - {name: Assaut, meaning: "Chacune des batailles livrées dans la ville (voir [[sequence]])."}
  - {name: Char}
  - {name: Couvert}
  - {name: Événement}
  - {name: Grenade, meaning: "Les *bombs* de StEA (voir [[firing-inside]])."}
  - {name: Incendie, spellings: "incendier, flammes, feu"}
  - {name: Mêlée}
  - {name: Ouverture, meaning: "Porte ou fenêtre d'une pièce (voir [[firing-out]])."}
  - {name: Overwatch, meaning: "Mise en alerte d'une unité, selon StEA (voir [[deployment]])."}
  - {name: Pièce, meaning: "Partie d'un étage, où tient une unité (voir [[occupation]])."}
  - {name: Ruines, meaning: "Restes d'un bâtiment brûlé (voir [[fire]])."}
  - {name: Scénario d’approche, meaning: "Scénario qui précède la ville (voir [[sequence]]).", spellings: scénarios d’approche}
  - {name: Secteur, meaning: "L'une des {{ sector_count }} parts égales de la table (voir [[terrain]])."}
  - {name: Setting the East Ablaze, short: StEA}
  - {name: Staff Officer, meaning: "Officier d'état-major de StEA (voir [[occupation]])."}
  - {name: Test de moral, spellings: tests de moral}
  - {name: Tête, meaning: "Roi, dame ou valet (voir [[event-draw]])."}
