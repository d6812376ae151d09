title: Traversée d’une rivière
help: Les chances d’un élément à chaque tentative, quand la rivière est difficile.
inputs:
  general: {type: boolean, default: no, label: Général, help: L’élément qui tente la traversée est un général.}
outputs:
  bonus: {label: Bonus au dé, format: signed, formula: =crossing_general if general else 0}
  destroyed: {label: L’élément est détruit, format: percent, formula: '=chance(dice("d6") + bonus in crossing_rolls["destroyed"].roll)'}
  blocked: {label: Le passage est bloqué, format: percent, formula: '=chance(dice("d6") + bonus in crossing_rolls["blocked"].roll)'}
  crosses: {label: L’élément passe, format: percent, formula: '=chance(dice("d6") + bonus in crossing_rolls["crosses"].roll)'}
