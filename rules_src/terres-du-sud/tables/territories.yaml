title: Territoires
help: Une ligne par case de la carte ; il suffit d’y porter celles qui entrent en jeu.
blank_rows: 100
columns:
  name: {type: text, label: Territoire, help: "Son nom, ou ses coordonnées sur la carte : A1, B4…"}
