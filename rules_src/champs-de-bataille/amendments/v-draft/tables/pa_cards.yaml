# A card for each order, then for each discount and surcharge.
title: Cartes de PA
columns:
  id: text
  action: {type: actions, label: Ordre, optional: yes}
  modifier: {type: order_modifiers, label: Modificateur, optional: yes}
  icon: {type: text, hidden: yes}
  title: {label: Titre, formula: =modifier.name if action == None else action.name}
  family:
    label: Famille
    formula: '="Ordre, coût en PA" if action != None else "Remise, en PA" if modifier.value < 0 else "Surcoût, en PA"'
  colour: {hidden: yes, formula: '="#27466f" if action != None else "#35633a" if modifier.value < 0 else "#8c2a2a"'}
  points: {label: PA, formula: '=f"{modifier.value}" if action == None else f"{action.cost}"'}
  wording: {label: Texte, formula: =modifier.condition if action == None else action.detail}
  orders: {label: S’applique à, formula: '=None if action != None else join((a.name for a in modifier.applies_to), ", ")'}
