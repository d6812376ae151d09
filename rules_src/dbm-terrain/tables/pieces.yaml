title: Terrains posés
help: Une ligne par terrain, dans l’ordre de pose. Le premier terrain de l’attaquant fixe sa voie d’accès.
key: none
blank_rows: 24
columns:
  side: {type: sides, label: Posé par, help: L’attaquant pose tous ses terrains avant le défenseur.}
  terrain: {type: terrains, label: Terrain, help: La liste d’armée du défenseur décide des terrains permis.}
  longest:
    type: number
    label: Longueur
    unit: pas
    min: 1
    optional: yes
    help: Sa plus grande dimension. Inutile pour une Waterway, une rivière ou une route.
  hill:
    type: number
    label: Colline sous la BUA
    unit: pas
    min: 1
    optional: yes
    help: Pour une BUA posée avec une colline, la plus grande dimension de celle-ci, qui n’a pas de ligne à elle.
  compulsory:
    type: boolean
    label: Obligatoire
    help: À cocher pour une Waterway ou une route que la liste du défenseur impose.
  measured: {label: Se mesure, hidden: yes, formula: =terrain.equivalents == None}
  equivalents:
    label: Équivalents
    format: fraction
    formula: >-
      =terrain.equivalents if not measured
      else 0 if longest == None
      else bua(longest=longest, hill=hill).equivalents if terrain == "bua"
      else feature(longest=longest).equivalents
  total:
    label: Total du camp
    format: fraction
    formula: =equivalents + sum(e.equivalents for e in earlier if e.side == side)
  fortified:
    label: À fortifier
    formula: =bua(longest=longest).fortified if terrain == "bua" and longest != None else None
  approach:
    label: Voie d’accès
    hidden: yes
    formula: >-
      =last((e.approach for e in earlier if e.side == "attacker"),
      default=approaches["waterway"] if side == "attacker" and terrain == "waterway"
      else approaches["river"] if side == "attacker" and terrain == "river"
      else approaches["road"])
  hills:
    label: Collines escarpées de l’attaquant
    hidden: yes
    formula: =equivalents if side == "attacker" and terrain.bare_steep else 0
  bad_going:
    label: Mauvais terrain
    hidden: yes
    # Un marais ou un marécage gelé se pose comme s’il ne l’était pas.
    formula: >-
      =equivalents if terrain.going == "RGo" or terrain.going == "DGo"
      or terrain == "frozen-swamp" or terrain == "frozen-marsh" else 0
  on_table: {label: Déjà sur la table, hidden: yes, formula: =count(e for e in earlier if e.terrain == terrain)}
  by_side:
    label: Déjà posés par ce camp
    hidden: yes
    formula: =count(e for e in earlier if e.terrain == terrain and e.side == side)
  with_bua: {label: La table a une BUA, hidden: yes, formula: '=any(e.terrain == "bua" for e in pieces)'}
warnings:
  - when: =measured and longest == None
    say: Il manque la longueur de ce terrain. Sans elle, il ne compte pas.
  - when: =measured and longest != None and longest < feature_min
    say: Ce terrain est trop petit. Il lui faut au moins {{ feature_min }} pas en tous sens.
  - when: =measured and longest != None and longest > feature_max
    say: Ce terrain est trop grand. Il ne peut dépasser {{ feature_max }} pas.
  - when: =hill != None and terrain != "bua"
    say: Seule une BUA se pose sur une colline. Cette mesure est ignorée.
  - when: =hill != None and terrain == "bua" and not feature_min <= hill <= feature_max
    say: La colline doit mesurer de {{ feature_min }} à {{ feature_max }} pas.
  - when: =side == "attacker" and any(e.side == "defender" for e in earlier)
    say: L'attaquant pose tous ses terrains avant le défenseur.
  - when: =side == "attacker" and approach == "waterway" and terrain != "waterway"
    say: Venu par une Waterway, l'attaquant ne pose rien d'autre.
  - when: =side == "attacker" and approach == "river" and terrain != "river"
    say: Venu par une rivière, l'attaquant ne pose rien d'autre.
  - when: =side == "attacker" and approach == "road" and not terrain.bare_steep and (terrain != "road" or by_side > 0)
    say: Par la route, l'attaquant ne pose qu'une route et des collines escarpées non boisées.
  - when: =approach == "road" and hills > 0 and hills + sum(e.hills for e in earlier) > attacker_hills
    say: L'attaquant dépasse ses {{ attacker_hills }} équivalents de collines escarpées.
  - when: =terrain == "waterway" and on_table >= waterways_max
    say: La table a déjà sa Waterway.
  - when: =terrain == "bua" and on_table >= buas_max
    say: La table a déjà sa BUA.
  - when: =terrain == "river" and by_side >= rivers_each
    say: Ce camp a déjà posé sa rivière.
  - when: =side == "defender" and terrain == "waterway" and not compulsory and not with_bua
    say: Le défenseur ne pose une Waterway que si elle est obligatoire, ou s'il y accole une BUA.
  - when: >-
      =side == "defender" and terrain == "road" and not compulsory and not with_bua
      and (on_table == 0 or sum(e.bad_going for e in earlier) < crossroads_after)
    say: >-
      Cette route doit être obligatoire, mener à une BUA, ou en couper une autre après {{ crossroads_after }}
      équivalents de mauvais terrain.
  - when: =terrain == "open-fields" and not with_bua
    say: Des champs ouverts ne se posent que contre une BUA.
  - when: =side == "defender" and defender_limit != None and equivalents > 0 and total > defender_limit
    say: Le défenseur dépasse son plafond de {{ defender_limit }} équivalents.
