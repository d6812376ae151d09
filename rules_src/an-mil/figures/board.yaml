# The map to play on: an army counter fits on each city.
width: 715
degrees: yes
frame: [[-12.6, 33.7], [22.6, 64.1]]
background: blue
text_size: 16
unit: km
note: >-
  Chaque cité porte le sigle de sa nation, et les nations jouables sont en couleur. Carte de notre invention, aux côtes
  simplifiées : les cités trop proches sont écartées, et Taghaza est ramenée au bord.
shapes:
  - {area: =coast, each: lands, smooth: yes, colour: sand}
  - {text: [-13.3, 61.2], label: An Mil, detail: "{{ first_year }}–{{ count_year }}", size: 66, bold: yes, colour: "#7a1f2b"}
  - box: [[-15.6, 59.05], [-8.6, 57.55]]
    cells: [4, =ceil(turns / 4)]
    numbered: yes
    colour: white
  - {text: [-12.6, 59.75], label: Tour en cours, bold: yes}
  - {text: [-9.5, 46], label: Océan<br>Atlantique, colour: blue}
  - {text: [3, 56.5], label: Mer du Nord, colour: blue}
  - {text: [19.3, 56], label: Mer<br>Baltique, colour: blue}
  - {text: [5.7, 39], label: Mer Méditerranée, colour: blue}
  - route: [=start, =end]
    via: =via
    each: routes
    where: =not sea
    colour: "#8a5a2b"
    key: Route terrestre, une étape
  - route: [=start, =end]
    via: =via
    each: routes
    where: =sea
    colour: "#1f5f9e"
    dashed: yes
    key: Route maritime, une étape (tempête sur un {{ storm_roll }})
  - place: [=longitude, =latitude]
    each: cities
    where: =capital
    square: yes
    size: 22
    colour: =banners[nation].colour
    mark: "{{ banners[nation].code }}"
    label: "{{ name }}"
    detail: "{{ nation }}"
    bold: yes
    key: Capitale
  - place: [=longitude, =latitude]
    each: cities
    where: =not capital
    size: 24
    colour: =banners[nation].colour
    mark: "{{ banners[nation].code }}"
    label: "{{ name }}"
    key: Autre cité
