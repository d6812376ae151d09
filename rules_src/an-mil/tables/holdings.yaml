title: Maîtres des cités
help: Qui tient chaque cité, et depuis quand.
from: cities
columns:
  origin: {label: Nation d’origine, formula: =row.nation}
  change: {hidden: yes, formula: '=last((e for e in journal if e.moved == row), default=None)'}
  holder: {label: Tenue par, formula: =origin if change == None else change.new_holder}
  status:
    label: Situation
    formula: >-
      =("Capitale" if row.capital else "") if change == None
      else "Révoltée" if holder == None else "Cédée" if change.act == "cede"
      else "Reprise" if holder == origin else "Conquise"
  since: {label: Depuis, format: plain, formula: =None if change == None else change.year}
