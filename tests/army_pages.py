"""Army builders, as pages to drive, and lists that are odder or larger than the shipped ones."""

import csv
import io
import random

from playaid.base.diagnostics import Findings
from playaid.build.checking import check_editions
from playaid.build.editions import Editions
from playaid.site.assets import whole_font
from playaid.site.game import read_game
from playaid.site.html_pages import GameSite, Surroundings
from playaid.site.tools.saves import save_fragment
from playaid.source.locations import Location
from support import write

SAGA = " ".join(f"verse{at}" for at in range(500))  # more than a card holds
ODD = {
    "game.yaml": """
        title: Odd <b>game</b>
        values:
          purse: {label: Purse, value: 100, unit: crowns, entry: yes}
          winter: {label: Winter, value: no, entry: yes}
        documents:
          roster: {kind: roster, army: band}
          muster: {kind: roster, army: host}
          cards: {kind: cards, table: units, army: band, size: poker, overflow: continue, body: [arms], stats: [luck]}
    """,
    "tables/units.csv": """
        name,category,cost,min_size,max_size,move,save,luck,arms,rules,motto
        Captain,Hero,20,1,1,"5""\",3+,77,"Sword, 2x Pistol",Leader (6),Follow me <i>now</i> and at once
        Pikemen,Troops,2.5,4,,"4""\",-,1,Pike,Stubborn,
        Cannon,Engine,30,1,1,,,2,,,
        Gunners,Troops,3,2,3,"4""\",6+,3,,,
        Skald,Hero,1,1,1,"6""\",,4,,Saga,
    """,
    "tables/units.yaml": """
        columns:
          cost: {type: number, unit: crowns}
          luck: {type: integer, hidden: yes}
          arms: [weapons]
          rules: [keywords]
          march: {formula: =2 if winter else 9}
    """,
    "tables/weapons.yaml": """
        columns: {name: text, range: {type: integer, unit: '"', optional: yes}, dice: integer, rules: [keywords]}
        rows:
          - {name: Sword, dice: 2}
          - {name: Pistol, range: 8, dice: 1, rules: Pierce (1)}
          - {name: Pike, dice: 1, rules: Pierce (2)}
    """,
    "tables/keywords.yaml": f"""
        columns: {{name: text, effect: prose}}
        rows:
          - {{name: Leader (X), effect: Friends within X inches *never* flee.}}
          - {{name: Pierce (X), effect: Take X from the armour roll.}}
          - {{name: Stubborn, effect: .}}
          - {{name: Saga, effect: {SAGA}}}
    """,
    "tables/mounts.csv": "name,speed\nPony,9\n",
    "tables/ranks.csv": "name\nGreen\nOld\n",
    "tables/kit.yaml": """
        columns:
          name: text
          cost: {type: integer, optional: yes}
          max: {type: integer, optional: yes}
          taken_by: [units]
          arms: [weapons]
          rules: [keywords]
          mount: [mounts]
          effect: text
        rows:
          - {name: Brace, cost: 2, max: 3, taken_by: Captain, arms: Pistol}
          - {name: Horn, cost: 5, taken_by: Captain, rules: Leader (9), effect: Heard <u>across</u> the whole table.}
          - {name: Pony, taken_by: Captain, mount: Pony}
    """,
    "armies/band.yaml": """
        title: Band
        units: units
        options: {table: kit, gives: [arms, rules, mount]}
        budget: =purse
        limits:
          - {unit: Cannon, requires: Gunners}
          - {unit: Gunners, requires: Cannon}
          - {unit: Skald, max: '=count(e for e in band if e.unit == "Captain")', say: One skald for each captain.}
        columns:
          rank: ranks
          veteran: boolean
          kit_cost: {hidden: yes, formula: '=sum(times(options, o) * o.cost for o in options if o.cost != None)'}
          points: {unit: crowns, formula: '=(unit.cost * models + kit_cost) * (2 if veteran else 1)'}
        warnings:
          - {when: '=unit == "Captain" and "Pony" not in options', say: A captain must ride.}
    """,
    "tables/lines.csv": 'name,min,max,choices\nGeneral,1,1,Captain\nFoot,2,3,"Pikemen, Gunners"\n',
    "armies/host.yaml": """
        title: Host
        units: {table: units, min_size: none, max_size: none}
        lines: lines
        names: {models: elements}
    """,
    "calculators/strength.yaml": "title: Strength\noutputs:\n  heads: {formula: =sum(e.models for e in band)}\n",
}


def write_catalogue(folder, units=170, options=320):
    """As large as an imported one, with a limit on each unit."""
    rng, names = random.Random(1), [f"Unit {at}" for at in range(units)]
    arms = [f"Gun {at}" for at in range(60)]
    lines = (
        f'{name},Kind {at % 9},{rng.randint(2, 30)},2,8,{at % 7},"{",".join(rng.sample(arms, 3))}"'
        for at, name in enumerate(names)
    )
    kits = (
        f'Kit {at},{at % 9},"{",".join(rng.sample(names, 12))}",{at % 12 or ""},{rng.choice(arms)}'
        for at in range(options)
    )
    limits = [*(f"{{category: Kind {at}, max: 25%}}" for at in range(9)), *(f"{{unit: {it}, max: 3}}" for it in names)]
    files = {
        "game.yaml": "title: Catalogue\n",
        "tables/units.csv": "\n".join(["name,category,cost,min_size,max_size,move,arms", *lines]),
        "tables/units.yaml": "columns: {arms: [weapons]}\n",
        "tables/weapons.csv": "\n".join(["name,range,dice", *(f"{it},{at},2" for at, it in enumerate(arms))]),
        "tables/kit.csv": "\n".join(["name,cost,taken_by,group,gives", *kits]),
        "tables/kit.yaml": "columns: {gives: [weapons]}\n",
        "armies/force.yaml": f"units: units\noptions: kit\nbudget: 2000\nlimits: [{', '.join(limits)}]\n",
    }
    return write(folder, files)


class Builder:
    """The page of one army list, with nothing else of its site."""

    def __init__(self, folder, army, out, language=None):
        editions, findings = Editions(Location.parse(folder), language=language), Findings()
        check_editions(editions).stop_on_errors()
        site = GameSite(read_game(editions, findings), whole_font, Surroundings())
        name = f"tools/army-{army}.html"
        write(out, {name: site.render(name), **site.assets.files})
        self.folder, self.army, self.address = folder, army, (out / name).as_uri()

    def open(self, page, rows=(), **values):
        """With that army, as from a link."""
        if not (rows or values):
            page.goto(self.address)
            return page
        cells = [{name: its if isinstance(its, list) else str(its) for name, its in row.items()} for row in rows]
        save = {"playaid": 1, "game": self.folder.name, "document": f"army-{self.army}", "tables": {self.army: cells}}
        page.goto(self.address + save_fragment(save | {"values": {name: str(its) for name, its in values.items()}}))
        page.wait_for_url(self.address)
        return page

    def fill(self, folder, rows, **values):
        """The same army, as a folder for --fill."""
        table = csv.DictWriter(text := io.StringIO(), list(dict.fromkeys(name for row in rows for name in row)))
        table.writeheader()
        table.writerows(
            {name: ", ".join(its) if isinstance(its, list) else its for name, its in row.items()} for row in rows
        )
        given = {"values.csv": "".join(f"{name},{its}\n" for name, its in values.items())} if values else {}
        return write(folder, {f"{self.army}.csv": text.getvalue().encode(), **given})


def show(page, screen):
    page.click(f"nav [data-screen={screen}]")
    settled(page)


def settled(page):
    """Once every choice has been tried."""
    page.wait_for_selector("#tool [aria-busy=true]", state="detached")


def texts(page, selector):
    return [" ".join(its.split()) for its in page.locator(selector).all_inner_texts()]
