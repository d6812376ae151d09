title: Prestige du vainqueur
columns:
  id: text
  name: {type: text, label: Fait d’armes}
  points: {type: prose, label: PV}
rows:
  - {id: margin, name: Par élément d’écart entre les pertes, points: "{{ signed(margin_prestige) }}"}
  - {id: general, name: Général ennemi tué, points: "{{ signed(trophy_prestige) }}"}
  - {id: camp, name: Camp ennemi pris, points: "{{ signed(trophy_prestige) }}"}
  - {id: bua, name: BUA ennemie prise, points: "{{ signed(trophy_prestige) }}"}
