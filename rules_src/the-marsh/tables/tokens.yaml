title: Tokens
columns:
  id: text
  icon: {type: prose, label: Sign}
  name: {type: text, label: Token}
  copies: {type: integer, hidden: yes}  # how many are printed
  colour: {type: text, hidden: yes}
  use: {type: prose, label: Meaning}
