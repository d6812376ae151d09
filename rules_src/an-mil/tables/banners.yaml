# Ours: how each nation is marked on the maps. The letters say all that the colour does.
title: Sigles et couleurs des nations
key: nation
columns:
  nation: {type: nations, label: Nation}
  code: {type: text, label: Sigle, unique: yes}
  colour: {type: text, label: Couleur}
