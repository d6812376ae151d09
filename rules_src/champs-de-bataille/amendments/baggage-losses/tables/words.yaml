rows:
  - {name: EP, meaning: "L'unité de compte des pertes d'une armée (voir [[army-losses]])."}
