title: Cartes des événements
from: events
columns:
  lucky: {type: boolean, label: Favorable}
  omen: {label: Présage, formula: '="Aubaine" if lucky else "Coup dur"'}
  colour: {hidden: yes, formula: '="#2c5a5e" if lucky else "#8a2f1b"'}
rows:
  - {id: tunnels, lucky: yes}
  - {id: enemy-fire, lucky: yes}
  - {id: steadfast, lucky: yes}
