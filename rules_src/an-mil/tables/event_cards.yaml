title: Cartes des événements
from: events
columns:
  target: {type: event_targets, label: Cible}
  reminder: {type: prose, label: Rappel}
rows:
  - {id: truce, target: self, reminder: "*Vous pouvez passer outre : voir [[excommunication]].*"}
  - {id: revolt, target: rival, reminder: "*Elle revient au premier qui la prend, sans déclaration de guerre.*"}
  - {id: plague, target: rival, reminder: "*Les éléments perdus vont en réserve.*"}
  - {id: excommunication, target: self, reminder: "*Absolution sur {{ absolution_roll }} ou plus, au début de chaque saison.*"}
  - {id: frogs, target: rival}
  - {id: devilry, target: self, reminder: "*Vous vous déplacez et vous défendez comme d'habitude.*"}
  - {id: invasion, target: rival, reminder: "*Si elle l'emporte, le prestige est pour vous ; la cité ne change pas de mains.*"}
