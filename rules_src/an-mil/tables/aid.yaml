title: Peut-on envoyer un contingent ?
columns:
  id: text
  name: {type: text, label: Pour aider…}
  condition: {type: prose, label: Condition}
rows:
  - id: anyone
    name: Tout joueur
    condition: Ni vous, ni votre suzerain, ni un de vos vassaux n'êtes en guerre contre lui.
  - id: invader
    name: Un envahisseur
    condition: En outre, vous ou votre suzerain êtes en guerre contre le joueur envahi.
  - id: defender
    name: Un défenseur
    condition: Même sans guerre contre l'envahisseur.
