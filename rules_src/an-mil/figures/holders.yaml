# Who holds each city, for the turn report.
width: 180
degrees: yes
frame: [[-14.4, 34], [24.4, 61.6]]
background: blue
text_size: 7
note: Carte de notre invention. Un carré marque une capitale. Nidaros et Taghaza sont ramenées au bord.
shapes:
  - {area: =coast, each: lands, smooth: yes, colour: sand}
  - {route: [=start, =end], via: =via, each: routes, where: =not sea, colour: "#8a5a2b"}
  - {route: [=start, =end], via: =via, each: routes, where: =sea, colour: "#1f5f9e", dashed: yes}
  - place: [=row.longitude, =row.latitude]
    each: holdings
    where: =holder != None and row.capital
    square: yes
    size: 4.2
    colour: =banners[holder].colour
    mark: "{{ banners[holder].code }}"
    label: "{{ row }}"
    bold: yes
    key: "{{ holder }}"
  - place: [=row.longitude, =row.latitude]
    each: holdings
    where: =holder != None and not row.capital
    size: 4.4
    colour: =banners[holder].colour
    mark: "{{ banners[holder].code }}"
    label: "{{ row }}"
    key: "{{ holder }}"
  - place: [=row.longitude, =row.latitude]
    each: holdings
    where: =holder == None
    size: 4.4
    colour: black
    mark: "!"
    label: "{{ row }}"
    key: Cité révoltée
