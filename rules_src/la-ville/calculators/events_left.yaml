title: Événements à venir
help: La chance qu’une activation amène l’un des événements qui ne sont pas cochés.
outputs:
  left: {label: Événements encore possibles, formula: =count(e for e in events if not e.happened)}
  odds: {label: Chance par activation, format: percent, formula: =surprise(spent=len(events) - left).odds}
