# The emblems are ours.
title: Cartes des nations
from: nations
columns:
  emblem: {type: text, hidden: yes, default: banner}
  standing: {label: Rôle, formula: '="Nation jouable" if row.playable else "Nation sans joueur"'}
  colour: {hidden: yes, formula: '=banners[row].colour if row.playable else "#5c564d"'}
  city_count: {label: Cités de départ, formula: =count(c for c in cities if c.nation == row)}
  levy:
    label: Renforts par hiver
    formula: =reinforcements(army=0, cities=city_count).levy if row.playable else None
  worth: {label: Comme vassale, unit: PV, formula: =city_count * vassal_city_score}
