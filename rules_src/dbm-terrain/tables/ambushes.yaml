title: Qui peut s’embusquer dans un terrain
columns:
  id: text
  name: {type: text, label: Troupes}
rows:
  - {id: nobody, name: "–"}
  - {id: psiloi, name: Ps}
  - {id: anyone, name: tous}
