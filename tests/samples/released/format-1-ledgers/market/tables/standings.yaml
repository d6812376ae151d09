from: players
columns:
  gold: >-
    =purse - sum(e.paid for e in journal if e.player == row) + sum(e.paid for e in journal if e.seller == row)
    + bonus * sum(t.tax for t in towns if t.owner == row)
