title: Chance d’un événement
help: La chance qu’une activation amène l’un des événements qui restent.
inputs:
  spent:
    type: integer
    min: 0
    max: =len(events)
    default: 0
    label: Événements déjà survenus
    help: Depuis le début de cette bataille.
outputs:
  odds: {label: Par activation, format: percent, formula: =event_odds * (len(events) - spent) / len(events)}
