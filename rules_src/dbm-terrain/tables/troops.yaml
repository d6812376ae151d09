title: Les troupes
columns:
  id: text
  name: {type: text, label: Troupe, unique: yes}
  short: {type: text, label: Sigle}
  camel: {type: boolean, label: Chameaux de combat}
  camel_baggage: {type: boolean, label: Chameaux de bât}
  mounted: {label: Monté, formula: '=any(t == id for t in families["mounted"].members)'}
  infantry: {label: Infanterie, formula: '=any(t == id for t in families["infantry"].members)'}
  wheeled: {label: À roues, formula: '=any(t == id for t in families["wheeled"].members)'}
  kind:
    label: Catégorie
    formula: '="Montés" if mounted else "Infanterie" if infantry else "Artillerie, engins et bagages"'
