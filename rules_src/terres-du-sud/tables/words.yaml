title: Vocabulaire
terms: {term: name, abbreviation: short, definition: meaning, also: spellings}
columns:
  name: {type: text, label: Terme}
  short: {type: text, label: Abréviation}
  meaning: {type: prose, label: Sens}
  spellings: {type: text, label: Autres formes}
rows:
  - {name: Alliance, spellings: allié}
  - {name: Background, meaning: "L'histoire d'une armée, et le récit qui justifie ses actes (voir [[spirit]])."}
  - name: Bataille lointaine
    meaning: Bataille entre joueurs dont les domaines ne se touchent pas (voir [[far-battle]]).
    spellings: batailles lointaines
  - {name: Capitale, meaning: "Le territoire où s'établit un joueur sans terre (voir [[capital]])."}
  - {name: Conquête, spellings: "conquérir, conquis"}
  - {name: Construction}
  - {name: Corps d’armée, meaning: "Partie d'une armée qui agit de son côté (voir [[battle-size]])."}
  - {name: Démobilisation, spellings: "démobiliser, dissoudre"}
  - {name: Dette, spellings: "endetté, endetter"}
  - {name: Domaine, meaning: L'ensemble des territoires d'un joueur.}
  - {name: Entretien, meaning: "La solde des troupes que le domaine ne suffit pas à nourrir (voir [[upkeep]])."}
  - name: Filière
    meaning: Suite de constructions dont chacune remplace la précédente (voir [[buildings]]).
  - {name: Milice, meaning: "Troupes de base offertes au défenseur pour une bataille (voir [[militia]])."}
  - {name: Organisateur}
  - {name: Personnage}
  - {name: Pertes}
  - {name: Pièce d’or, short: PO, spellings: pièces d’or}
  - {name: Pillage, spellings: "piller, pillard"}
  - {name: Points d’armée, short: pts}
  - {name: Points de victoire, spellings: point de victoire}
  - {name: Points de vie, short: PV}
  - {name: Recrutement, spellings: "recruter, recrue"}
  - {name: Revenu}
  - name: Spécialisation
    meaning: Filière secondaire d'un territoire, exploitation ou fortification (voir [[buildings]]).
  - {name: Territoire libre, meaning: Case de la carte qui n'appartient à personne.}
  - {name: Trésor, meaning: "L'or d'un joueur. Négatif, c'est une dette (voir [[gold]])."}
