title: Domaines
help: À qui est chaque territoire, ce qui y est bâti et ce qu’il rapporte en un tour entier.
from: territories
columns:
  latest: {hidden: yes, formula: "=last((e for e in journal if e.land == row), default=None)"}
  holder: {label: Propriétaire, formula: =None if latest == None else latest.holder}
  capital: {label: Capitale, formula: =latest != None and latest.capital}
  main: {label: Construction principale, formula: =None if latest == None else latest.main}
  works: {label: Exploitation, formula: =None if latest == None else latest.works}
  walls: {label: Fortification, formula: =None if latest == None else latest.walls}
  income: {label: Revenu, unit: PO, formula: "=0 if holder == None else territory(main=main, works=works, capital=capital).income"}
  defence: {label: Milice, format: percent, formula: "=territory(walls=walls, capital=capital).defence"}
