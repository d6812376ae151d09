title: Les saisons
columns:
  id: text
  name: {type: text, label: Saison}
  number: {type: integer, label: Rang}
  campaigning: {type: boolean, label: Saison de campagne}
