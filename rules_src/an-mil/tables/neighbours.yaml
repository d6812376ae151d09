title: Routes de notre invention
from: cities
columns:
  city: {label: Cité, formula: =row.name}
  by_land:
    label: Par terre
    hidden: yes
    formula: >-
      =join((r.end.name if r.start == row else r.start.name
      for r in routes if not r.sea and (r.start == row or r.end == row)), ", ")
  by_sea:
    label: Par mer
    hidden: yes
    formula: >-
      =join((r.end.name if r.start == row else r.start.name
      for r in routes if r.sea and (r.start == row or r.end == row)), ", ")
  reach:
    label: Voisines par terre [et par mer]
    formula: =by_land + (f" [{by_sea}]" if by_sea != "" else "")
