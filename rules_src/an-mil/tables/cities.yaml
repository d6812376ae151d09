title: Les cités
columns:
  name: {type: text, label: Cité, unique: yes}
  nation: {type: nations, label: Nation}
  capital: {type: boolean, label: Capitale}
  latitude: {type: number, label: Latitude, unit: °, min: -90, max: 90, hidden: yes}
  longitude: {type: number, label: Longitude, unit: °, min: -180, max: 180, hidden: yes}
  site: {type: text, label: Lieu retenu, help: Seulement pour un nom ancien ou ambigu.}
