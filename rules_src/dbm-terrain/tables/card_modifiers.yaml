title: Modificateurs sur les cartes
from: modifiers
columns:
  case: {label: Au combat, formula: '=row.name if row.who == "all" else row.who.name'}
  effect: {label: Mod., formula: =row.short}
