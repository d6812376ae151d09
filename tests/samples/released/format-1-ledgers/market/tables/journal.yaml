blank_rows: 12
columns:
  turn: integer
  player: players
  seller: {type: players, optional: yes}
  men: {type: integer, default: 1}
  kit: [gear]
  paid: =men * (wage + sum(g.cost for g in kit)) + turn * count(e for e in earlier if e.player == player)
