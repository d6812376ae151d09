title: Cités voisines (routes de notre invention)
from: cities
columns:
  city: {label: Cité, formula: =row.name}
  by_land:
    label: Par terre
    formula: >-
      =join((r.end.name if r.start == row else r.start.name
      for r in routes if not r.sea and (r.start == row or r.end == row)), ", ")
  by_sea:
    label: Par mer
    formula: >-
      =join((r.end.name if r.start == row else r.start.name
      for r in routes if r.sea and (r.start == row or r.end == row)), ", ")
