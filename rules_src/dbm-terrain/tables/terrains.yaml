title: Les terrains
columns:
  id: text
  name: {type: text, label: Terrain, unique: yes}
  code: {type: text, label: Sigle}
  special: {type: boolean, label: Règles de pose propres, hidden: yes}
  going: {type: goings, label: Praticabilité, optional: yes, help: Vide pour la Waterway et la route.}
  hill: {type: boolean, label: Colline}
  ambush: {type: ambushes, label: Embuscade dedans, default: nobody}
  masks: {type: boolean, label: Embuscade derrière}
  seen_at: {type: integer, label: Distance de détection, unit: pas, optional: yes}
  seen_from_edge: {type: boolean, label: Visible du bord seulement}
  camels: {type: goings, label: Praticabilité propre aux chameaux, optional: yes}
  equivalents: {type: number, label: Valeur fixe, format: fraction, optional: yes, help: Vide si la taille en décide.}
  description: {type: prose, label: Description}

  any_ambush: {label: Embuscade possible, hidden: yes, formula: '=ambush != "nobody" or masks'}
  bare_steep:
    label: Colline escarpée non boisée
    hidden: yes
    formula: =hill and going == "DGo" and id != "wooded-hill"
  for_camels: {label: Pour les chameaux, hidden: yes, formula: =going if camels == None else camels}
  for_camel_baggage:
    label: Pour les bagages à dos de chameau
    hidden: yes
    formula: =going if camels == "GGo" else for_camels

  # Ce qui s’imprime dans les tableaux.
  title: {label: Terrain, formula: '=name + (f" ({code})" if code != None and code != "" else "")'}
  heading:
    label: Famille
    formula: '="Eaux, routes et agglomérations" if special else f"Terrain {going.adjective} ({going.id})"'
  ambush_text:
    label: Embuscade
    formula: >-
      =(ambush.name + (", derrière" if masks else "")) if ambush != "nobody" else "derrière" if masks else "–"
  sight_text:
    label: Vu à
    formula: '=f"{seen_at} pas" if seen_at != None else "du bord" if seen_from_edge else "–"'
  camel_text: {label: Chameaux, formula: '="–" if camels == None else camels.id'}
