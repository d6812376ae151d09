title: The market
version: "1"
values:
  purse: {value: 100, entry: yes, help: What each player starts with.}
  bonus: {value: 2, entry: yes}
  wage: 5
documents:
  ledger: {kind: workbook, sheets: [players, journal, towns, standings]}
