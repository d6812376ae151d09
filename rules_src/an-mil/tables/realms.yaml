title: Nations et suzerains
help: Les cités et le suzerain de chaque nation, jouée ou non.
from: nations
columns:
  cities: {label: Cités, formula: =count(h for h in holdings if h.holder == row)}
  oath: {hidden: yes, formula: '=last((e for e in journal if e.vassal == row), default=None)'}
  suzerain:
    label: Suzerain
    formula: >-
      =None if oath == None or last((e.position for e in journal if e.frees == oath.liege), default=0) > oath.position
      else oath.liege
  since: {label: Vassale depuis, format: plain, formula: =None if suzerain == None else oath.year}
  towns:
    label: Cités tenues
    hidden: yes  # for print only: a workbook cannot join
    formula: '=join((h.row.name for h in holdings if h.holder == row), ", ")'
