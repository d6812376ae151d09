title: Units
columns:
  id: text
  name: {type: text, label: Unit, unique: yes}
  faction: {type: factions, optional: yes}  # a unit with none joins either side
  category: text
  cost: {type: integer, label: Cost of a model, unit: pts}
  min_size: integer
  max_size: integer
  move: {type: integer, unit: '"'}
  shoot: {type: integer, optional: yes}
  fight: integer
  grit: integer
  nerve: integer
  wounds: integer
  arms: {type: [weapons], label: Weapons}         # `2x Pistol` is a count
  traits: {type: [keywords], label: Keywords}     # `Inspiring (6)` is a rating
  picture: text  # for its profile and its datasheet; it may be blank
  flavour: prose
  # For the datasheets
  side: {hidden: yes, formula: '=faction.id if faction != None else "hired"'}
  colour: {hidden: yes, formula: '=faction.colour if faction != None else "#474a6b"'}
