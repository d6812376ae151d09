title: Taille et valeur d’un terrain
columns:
  id: text
  name: {type: text, label: Taille}
  span: {type: prose, label: Plus grande dimension}
  equivalents: {type: number, label: Équiv., format: fraction}
  on_hill: {label: BUA sur colline, format: fraction, formula: =equivalents * bua_hill_factor}
rows:
  - {id: small, name: Petit, span: "moins de {{ distance(paces=medium_from).short }}", equivalents: 1/2}
  - {id: medium, name: Moyen, span: "de {{ medium_from }} à {{ medium_to }} pas inclus", equivalents: 1}
  - {id: large, name: Grand, span: "plus de {{ distance(paces=medium_to).short }}", equivalents: 3/2}
