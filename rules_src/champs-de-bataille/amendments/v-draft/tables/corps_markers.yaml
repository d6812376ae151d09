title: Marqueurs de corps
columns:
  id: text
  side: {type: sides, label: Camp}
  number: {type: integer, label: Numéro}
  title: {label: Corps, formula: '=f"Corps {number}"'}
  shaken: {label: Verso, formula: '=f"{side.name}, démoralisé"'}
  colour: {hidden: yes, formula: '="#27466f" if side == "blue" else "#8c2a2a"'}
