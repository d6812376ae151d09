"""A small campaign that has one of everything, and whose results can be told without playaid."""

import csv
import io

from support import write

LEAGUE = {
    "game.yaml": """
        title: The league
        values:
          prize: 3
          club: {type: text, entry: yes, optional: yes, label: Club}
          this_turn: =max((e.turn for e in games), default=0)
        documents:
          rulebook: {kind: rulebook, text: [rules.md]}
          report: {kind: sheet, title: Turn report, text: [report.md]}
          blank-form: {kind: sheet, title: Paper form, text: [form.md]}
          ledger:
            kind: workbook
            title: Ledger
            sheets: [players, games, standings, state, progress, grounds]
            sort: {standings: rank}
            charts:
              - {calculator: progress, show: points, lines: player, along: turn, from: =0, to: =this_turn}
        """,
    "rules.md": "# Winning {#winning}\n\nAt {{ club }}, a win gives {{ prize }} points.\n\n![](figures/prize.yaml)\n",
    "report.md": "## Points at turn {{ this_turn }}\n\n![Who leads](figures/points.yaml)\n\n{{ standings }}\n",
    "form.md": '## Games\n\n{{ show(games, "turn", "winner", where=False, lines=5) }}\n',
    "figures/points.yaml": 'shapes: [{bar: =points, each: standings, label: "{{ row }}"}]',
    "figures/prize.yaml": "shapes: [{bar: =prize, label: Prize}]",
    "tables/grounds.csv": "id,name\nmoor,The moor\n",
    "tables/players.yaml": "{title: Players, blank_rows: 4, columns: {name: text}}",
    "tables/games.yaml": """
        title: Games
        blank_rows: 10
        columns:
          turn: {type: integer, min: 1}
          winner: players
          ground: {type: grounds, optional: yes}
          note: {type: text, optional: yes}
          plot: {type: text, optional: yes, hidden: yes, entry: yes}
          working: {formula: =1234 * 801 + turn, hidden: yes}
          points: {formula: =prize, unit: pts}
        warnings:
          - when: =any(e.turn == turn for e in earlier if e.winner == winner and e.turn == turn)
            say: "{{ winner }} has already won this turn: see [[winning]]."
        """,
    "tables/standings.yaml": """
        title: Standings
        from: players
        columns:
          rank: =1 + count(other for other in standings if other.points > points)
          points: =sum(e.points for e in games if e.winner == row)
        """,
    "calculators/state.yaml": "outputs: {played: {label: Games played, formula: =len(games)}}",
    "calculators/progress.yaml": """
        title: Points by turn
        inputs: {player: players, turn: integer}
        outputs: {points: =sum(e.points for e in games if e.winner == player and e.turn <= turn)}
        """,
    "amendments/rich/game.yaml": "{title: Rich prizes, kind: optional, values: {prize: 10}}",
}
PLAYERS = ("Ann", "Bob", "Cy")
GAMES = ((1, "Ann", "moor"), (1, "Cy"), (2, "Cy", "", "By a nose", "A bribe"), (2, "Cy"), (3, "Bob"))


def write_ledger(folder, games=GAMES, players=PLAYERS):
    def as_csv(header, rows):
        csv.writer(text := io.StringIO()).writerows([header, *rows])
        return text.getvalue().encode()

    columns = ("turn", "winner", "ground", "note", "plot")
    return write(folder, {"players.csv": as_csv(["name"], zip(players)), "games.csv": as_csv(columns, games)})
