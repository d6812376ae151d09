title: Feuille d’armée
help: Une ligne par unité ou personnage ; corrigez les effectifs après chaque bataille.
blank_rows: 30
key: none
columns:
  unit: {type: text, label: Unité ou personnage, help: "Le nom sous lequel l’unité traverse la campagne."}
  models: {type: integer, label: Effectif, min: 0, default: 1, help: "Les figurines présentes, pertes déduites ; vide pour une figurine seule."}
  minimum: {type: integer, label: Minimum, min: 1, default: 1, help: "L’effectif minimal qu’exige le livre d’armée."}
  cost: {type: number, label: Par figurine, unit: pts, min: 0, help: "La valeur d’une figurine, avec son équipement."}
  options:
    type: number
    label: Options
    unit: pts
    min: 0
    default: 0
    help: "Ce qui se paie une fois pour toute l’unité : état-major, objets magiques."
  special: {type: boolean, label: Personnage spécial, help: À cocher pour un personnage spécial du livre d’armée.}
  points: {label: Total, unit: pts, formula: =0 if models == 0 else models * cost + options}
  missing: {label: Manquants, formula: "=max(0, minimum - models)"}
  playable: {label: Jouable, formula: =missing == 0 and not special}
  refill: {label: Remise au minimum, unit: PO, formula: =recruitment(replaced=missing * cost).gold}
warnings:
  - when: =missing > 0
    say: >-
      {{ unit }} : effectif de {{ models }} pour un minimum de {{ minimum }}. L’unité est injouable ;
      complétez-la pour {{ refill }} PO ou dissolvez-la.
  - when: =special
    say: "{{ unit }} : les personnages spéciaux sont interdits."
