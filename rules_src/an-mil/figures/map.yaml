# The map on one page. board.yaml is the one to play on, and holders.yaml the turn report's.
width: 168
degrees: yes
frame: [[-13.9, 33.9], [23.9, 64.1]]
background: blue
text_size: 7.5
unit: km
note: Carte de notre invention, aux côtes simplifiées. Taghaza est ramenée au bord.
shapes:
  - {area: =coast, each: lands, smooth: yes, colour: sand}
  - {route: [=start, =end], via: =via, each: routes, where: =not sea, colour: "#8a5a2b", key: Route terrestre}
  - {route: [=start, =end], via: =via, each: routes, where: =sea, colour: "#1f5f9e", dashed: yes, key: Route maritime}
  - place: [=longitude, =latitude]
    each: cities
    where: =capital
    square: yes
    size: 2.3
    colour: black
    label: "{{ name }}"
    bold: yes
    key: Capitale
  - {place: [=longitude, =latitude], each: cities, where: =not capital, size: 2, label: "{{ name }}", key: Autre cité}
