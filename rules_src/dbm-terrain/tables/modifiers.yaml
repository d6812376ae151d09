title: Modificateurs de combat
columns:
  id: text
  name: {type: text, label: Cas}
  bonus: {type: integer, label: Mod., format: signed}
  who: {type: families, label: Troupes}
  situation: {type: prose, label: Situation}
  goings: {type: [goings], label: Praticabilités}
  against_foot: {type: boolean, label: Contre des piétons seulement}
  enemy_ground: {type: boolean, label: Le terrain de l’adversaire compte}
  in_river: {type: boolean, label: En rivière seulement}
  short:
    label: En bref
    formula: '=f"{signed(bonus)}" + (" contre piétons" if against_foot else " en rivière" if in_river else "")'
rows:
  - {id: uphill, name: Plus haut, bonus: 1, who: all, situation: "Plus haut que l'adversaire, sur toute colline."}
  - {id: riverbank, name: Défend une berge, bonus: 1, who: all, situation: "Défend la berge d'une rivière, sauf face à un pont ou à un gué routier."}
  - id: mounted
    name: Montés en mauvais terrain
    bonus: -2
    who: mounted
    situation: En RGo ou DGo, ou touchant le front de n'importe quel ennemi qui s'y tient.
    goings: [RGo, DGo]
    enemy_ground: yes
  - id: swordsmen
    name: Lames et bandes en mauvais terrain
    bonus: -2
    who: swordsmen
    situation: En RGo ou DGo, contre des piétons.
    goings: [RGo, DGo]
    against_foot: yes
  - id: close-order
    name: Ordre serré en mauvais terrain
    bonus: -2
    who: close-order
    situation: En RGo ou DGo, contre tout ennemi.
    goings: [RGo, DGo]
  - id: crossing
    name: Ordre serré dans une rivière
    bonus: -2
    who: close-order
    situation: Traverse une rivière sans pont ni gué routier, contre tout ennemi.
    goings: [GGo]
    in_river: yes
