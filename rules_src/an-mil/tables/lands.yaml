# Ours: coasts drawn by hand for the maps, as points of longitude and latitude.
title: Terres (côtes simplifiées de notre main)
columns:
  name: {type: text, label: Terre}
  coast: {type: text, label: Côte}
