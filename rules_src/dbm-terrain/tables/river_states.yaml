title: États d’une rivière
columns:
  id: text
  name: {type: text, label: État}
  move: {type: integer, label: Mouvement permis, unit: pas, optional: yes}
  move_text: {label: Mouvement, formula: '="normal" if move == None else distance(paces=move).short'}
  formation: {type: text, label: Franchissement}
rows:
  - {id: paltry, name: Négligeable, formation: libre}
  - {id: easy, name: Facile, move: 100, formation: libre}
  - {id: tricky, name: Douteuse, move: 100, formation: en colonne ou un à un}
  - {id: dangerous, name: Difficile, move: 100, formation: "en colonne ou un à un, avec un dé par élément"}
