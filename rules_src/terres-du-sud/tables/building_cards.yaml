# Ce que les cartes et les marqueurs ajoutent au tableau des constructions. Une case vide ne s’imprime pas.
title: Cartes des constructions
from: buildings
columns:
  level: {label: Niveau, formula: =count(b for b in buildings if b.chain == row.chain and b.position <= row.position)}
  above: {label: Mène à, formula: '=last((b for b in buildings if b.below == row), default=None)'}
  yields: {label: Revenu par tour, unit: PO, formula: =None if row.income == 0 else row.income}
  militia_share: {label: Milice, formula: =None if row.defence == 0 else row.defence}
  capital_yield: {label: Revenu en capitale, unit: PO, formula: =None if yields == None else yields * capital_factor}
  capital_militia:
    label: Milice en capitale
    formula: =None if militia_share == None else territory(walls=row, capital=True).defence
  colour: {hidden: yes, formula: '="#8a4316" if row.chain == "main" else "#47662a" if row.chain == "works" else "#3d5268"'}
