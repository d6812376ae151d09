title: Vocabulaire
terms: {term: name, abbreviation: short, definition: meaning, also: spellings}
columns:
  name: {type: text, label: Terme}
  short: {type: text, label: Sigle}
  meaning: {type: prose, label: Définition}
  spellings: {type: text, label: Autres graphies}
