title: Traversée d’une rivière difficile
inputs:
  general: {type: boolean, default: no, label: Général, help: L’élément qui tente la traversée est un général.}
outputs:
  bonus: {label: Bonus au dé, format: signed, formula: =crossing_general if general else 0}
  destroyed: {label: Détruit, formula: '=chance(dice("d6") + bonus in crossing_rolls["destroyed"].roll)'}
  blocked: {label: Bloqué, formula: '=chance(dice("d6") + bonus in crossing_rolls["blocked"].roll)'}
  crosses: {label: Passe, formula: '=chance(dice("d6") + bonus in crossing_rolls["crosses"].roll)'}
