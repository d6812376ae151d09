"""A bare page with a shelf and its panels, on a small campaign that has a cell of every type."""

import json

from playaid.build.editions import Editions
from playaid.formula.types import VALUES
from playaid.site.scripts import data_script, joined_script
from playaid.site.tools.rules_data import RulesData
from playaid.source.locations import Location
from support import write

GAME = """\
title: Raids
language: {language}
values:
  purse: {{value: 50, entry: yes}}
  motto: {{value: Onward, entry: yes}}
  weapon: {{value: sword, type: gear, entry: yes}}
  loot: =sum(e.gold for e in journal if e.gold != None)
"""
RAIDS = {
    "game.yaml": GAME.format(language="en"),
    "tables/gear.csv": 'id,name\nsword,Sword\npistol,Pistol\npierce,Pierce (X)\nbow,"Bow, long"\n',
    "tables/players.yaml": "blank_rows: 8\ncolumns:\n  name: text\nrows:\n  - {name: Bank}\n",
    "tables/journal.yaml": """\
title: Journal
blank_rows: 20
columns:
  player: players
  gold: {type: number, optional: yes}
  share: {type: percent, optional: yes}
  kit: {type: [gear], label: Equipment}
  allies: [players]
  won: {type: boolean, default: yes}
  day: {type: date, optional: yes}
  die: {type: roll, optional: yes}
  note: text
  story: prose
""",
    "tables/standings.yaml": """\
from: players
columns:
  bonus: {type: number, entry: yes, default: 0}
  gold: =purse + bonus + sum(e.gold for e in journal if e.player == row and e.gold != None)
""",
    "tables/towns.csv": "id,name,walls\nyork,York,3\nbath,Bath,2\n",
    "tables/towns.yaml": "columns:\n  walls: {type: integer, entry: yes}\n",
    "amendments/rich/game.yaml": "title: Rich\nkind: optional\nvalues:\n  purse: {value: 500}\n",
}

_MODULES = ("dom", "engine/rules", "engine/prose", "tools/words")
_MODULES += ("entries/shelf", "entries/panels", "entries/parcels", "entries/qr")
_MOUNT = """
kit.useLabels(playaidRules.labels);
window.rules = new kit.Rules(playaidRules);
window.shelf = new kit.Shelf(rules, playaidRules.shelf, "Ledger");
window.add = (table, cells) =>
  shelf.change((save) => shelf.recordsIn(save, table).push(kit.newRecord(cells)), `Added to ${table}`);
kit.fill(document.getElementById("tool"),
  kit.notices(shelf, { mend: (misfit) => (window.mended = misfit.column) }),
  kit.undoBar(shelf),
  kit.savesPanel(shelf, { summary: (world) => `${world.rows("players").length} rows` }),
);
"""
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Saves</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="stylesheet" href="{stylesheet}">
<body class="page-tool"><main><h1>Saves</h1><div id="tool" class="tool"></div></main>
<script src="{name}.js"></script><script src="kit.js"></script>
"""


def raids(folder, **changed):
    """Writes the campaign. `tables__gear_csv` stands for tables/gear.csv, and None removes a file."""
    named = {".".join(name.replace("__", "/").rsplit("_", 1)): text for name, text in changed.items()}
    return write(folder / "raids", {name: text for name, text in (RAIDS | named).items() if text is not None})


def shelf_page(site, name, rule_set, *, chosen=(), shelf="ledger", beside=(), stylesheet="data:text/css,"):
    """Writes NAME.html in that folder. Its script has `shelf`, `add(table, cells)`, and the modules as `kit`.

    `beside` are the site's other shelves.
    """
    edition = Editions(Location.parse(rule_set), chosen).main
    data = RulesData(edition, rule_set.name)
    data.need_entries()
    data.need(VALUES, "loot")
    stems = [its if its.startswith("army-") else f"play-{its}" for its in (shelf, *beside)]
    site.mkdir(exist_ok=True)
    more = {"labels": edition.rules.about.labels["tools"], "shelf": shelf, "stems": stems}
    (site / f"{name}.js").write_bytes(data_script("playaidRules", data.finished() | more))
    (site / "kit.js").write_bytes(joined_script(*(f"{its}.js" for its in _MODULES), gives="kit") + _MOUNT.encode())
    (site / f"{name}.html").write_text(_PAGE.format(name=name, stylesheet=stylesheet), encoding="utf-8")
    return f"{name}.html"


def entries_on(page):
    """The current save's values and tables, as they would be exported."""
    parcel = json.loads(page.evaluate("kit.fileText(shelf, shelf.current)"))
    return {name: parcel[name] for name in ("values", "tables")}
