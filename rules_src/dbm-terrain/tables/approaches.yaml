title: Les trois voies d’accès
columns:
  id: text
  name: {type: text, label: Voie}
  attacker: {type: prose, label: L’attaquant pose}
  waterway: {type: prose, label: Waterway du défenseur}
  river: {type: prose, label: Rivière du défenseur}
  bua: {type: prose, label: BUA du défenseur}
rows:
  - id: waterway
    name: Waterway
    attacker: >-
      Une Waterway sur un bord court, s'il aligne au moins {{ fleet_share }} de ses navals permis (et au moins un).
    waterway: Aucune.
    river: D'un bord court à la Waterway.
    bua: Contre la Waterway, ou dans un secteur de flanc.
  - id: river
    name: Rivière
    attacker: Une rivière d'un bord long à l'autre, entre {{ river_margin }} et {{ river_reach }} pas d'un bord court.
    waterway: Si elle est obligatoire, ou avec une BUA au contact.
    river: D'un bord court à la première rivière.
    bua: Contre la Waterway, ou dans un secteur de flanc.
  - id: road
    name: Route
    attacker: >-
      Une route par les secteurs centraux, et jusqu'à {{ attacker_hills }} équivalents de collines escarpées non boisées.
    waterway: Si obligatoire ou avec une BUA au contact, et si les collines s'y prêtent.
    river: D'un bord court à l'autre, ou à la Waterway, si les collines s'y prêtent.
    bua: Alignée sur la route, ou dans un secteur de flanc.
