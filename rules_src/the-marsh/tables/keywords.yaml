title: Keywords
terms: {term: name, definition: effect}  # feeds the glossary
columns:
  id: text
  name: {type: text, label: Keyword}
  effect: prose  # on a datasheet, the unit's rating stands in place of X
