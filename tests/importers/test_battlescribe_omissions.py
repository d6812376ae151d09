"""Each name, note, wording, characteristic and cost of a random file is in the result, or in a warning."""

import csv
import random
import re
from collections import defaultdict

import pytest

from battlescribe_files import as_json, catalogue, limits, link
from playaid.importers import card_sizes

# For each sort of thing, the kinds under which a warning may count it.
COUNTED_AS = {
    "entry": "hidden entries|settings|options inside|shared entries|groups of profiles or of choices",
    "profile": "profiles that",
    "rule": "rules that",
    "category": "categories that",
    "publication": "publications",
    "comment": "comments",
    "limit": "limits on",
}


@pytest.fixture(autouse=True)
def no_cards(monkeypatch):
    """Trying them takes most of the time."""
    monkeypatch.setattr(card_sizes, "MAX_CARDS", 0)


class Author:
    """Every word is new, and every cost another power of two, so that each can be found in a sum."""

    def __init__(self, seed):
        self.chance, self.words, self.costs = random.Random(seed), 0, 0
        self.things = defaultdict(list)  # by sort: for each, its words and its costs

    def thing(self, sort):
        self.things[sort].append(held := [])
        return held

    def word(self, thing):
        self.words += 1
        thing.append(f"w{self.words}x")
        return thing[-1]

    def text(self, thing):
        shape = self.chance.choice(["{}", "**^^{}^^**", "{}* [[{}]]", "{}\n\n{{{{ {}", "long " * 20 + "{}"])
        return shape.format(*(self.word(thing) for _ in range(shape.count("{}"))))

    def some(self, tag, make, most=2):
        return f"<{tag}>{''.join(make() for _ in range(self.chance.randint(0, most)))}</{tag}>"

    def maybe(self, make, odds=0.3):
        return make() if self.chance.random() < odds else ""

    def cost(self, thing):
        if self.costs == 28:
            return ""
        self.costs += 1
        thing.append(2**self.costs)
        name = self.chance.choice(["pts", "pts", "gold"])
        return f'<costs><cost name="{name}" typeId="{name}" value="{thing[-1]}"/></costs>'

    def profile(self):
        thing, kind = self.thing("profile"), self.chance.choice(["Model", "Weapon", "A", "B", "C", "D", "E"])
        labels = self.chance.choices(["M", "m", "Name", "Notes", ""], k=3)
        values = "".join(f'<characteristic name="{its}">{self.text(thing)}</characteristic>' for its in labels)
        start = f'<profile name="{self.word(thing)}" typeName="{kind}" hidden="{self.maybe(lambda: "true", 0.1)}">'
        return f"{start}<characteristics>{values}</characteristics></profile>"

    def rule(self):
        thing = self.thing("rule")
        wording = self.maybe(lambda: f"<description>{self.text(thing)}</description>", 0.8)
        return f'<rule name="{self.word(thing)}">{wording}</rule>'

    def info(self):
        return self.some("profiles", self.profile, 1) + self.some("rules", self.rule, 1)

    def named(self, tag, sort):
        return f'<{tag} name="{self.word(self.thing(sort))}"/>'

    def players(self, tag, thing, inside, settings=""):
        """Nothing excuses the loss of what a player typed."""
        nickname = self.maybe(lambda: f'customName="{self.word(self.thing("typed"))}"')
        note = self.maybe(lambda: f"<customNotes>{self.text(self.thing('typed'))}</customNotes>")
        return f'<{tag} name="{self.word(thing)}" {nickname} {settings}>{note}{inside}</{tag}>'

    def category(self):
        primary = self.maybe(lambda: 'primary="true"')
        return self.players("category", self.thing("category"), self.maybe(self.info), primary)

    def selection(self, depth=0):
        thing, type_ = self.thing("typed"), self.chance.choice(["unit", "model", "upgrade"])
        inside = self.some("selections", lambda: self.selection(depth + 1), 2 * (depth < 2))
        inside += self.info() + self.some("categories", self.category) + self.cost(thing)
        return self.players("selection", thing, inside, f'type="{type_}" number="{self.chance.randint(1, 3)}"')

    def force(self, depth=0):
        thing = self.thing("typed")
        inside = f"<selections>{self.selection()}{self.maybe(self.selection)}</selections>" + self.info()
        inside += self.some("forces", lambda: self.force(depth + 1), depth < 2) + self.some("categories", self.category)
        inside += self.some("publications", lambda: self.named("publication", "publication"))
        inside += self.maybe(lambda: self.cost(thing))
        return self.players("force", thing, inside, f'catalogueName="{self.word(thing)}"')

    def roster(self):
        limit = f'<costLimits><costLimit name="{self.word(self.thing("limit"))}" value="7"/></costLimits>'
        return self.players("roster", self.thing("typed"), f"{limit}<forces>{self.force()}</forces>")

    def entry(self, shared, depth=0, tag="selectionEntry"):
        thing = self.thing("entry")
        inside = self.info() + self.maybe(lambda: limits(min=1, max=1) * bool(depth))
        inside += self.maybe(lambda: self.cost(thing) if tag == "selectionEntry" else "", 0.7)
        inside += self.maybe(lambda: f"<comment>{self.word(self.thing('comment'))}</comment>")
        inside += self.maybe(lambda: link(shared.pop()) if shared else "")
        inside += self.some("selectionEntries", lambda: self.entry(shared, depth + 1), 2 * (depth < 2))
        groups = self.maybe(lambda: self.entry(shared, depth + 1, "selectionEntryGroup") if depth < 2 else "")
        name, hidden = self.word(thing), self.maybe(lambda: "true", 0.1)
        start = f'<{tag} id="{name}" name="{name}" hidden="{hidden}">'
        return f"{start}{inside}<selectionEntryGroups>{groups}</selectionEntryGroups></{tag}>"

    def catalogue_and_system(self):
        shared = [self.entry([], 1) for _ in range(4)]
        ids = [re.search(r'id="(\w+)"', its)[1] for its in shared]
        units = "".join(self.entry(ids) for _ in range(3))
        common = self.some("sharedProfiles", self.profile) + self.some("sharedRules", self.rule)
        common += self.some("categoryEntries", lambda: self.named("categoryEntry", "category"))
        common += f"<sharedSelectionEntries>{''.join(shared)}</sharedSelectionEntries>"
        army = catalogue(f"<selectionEntries>{units}</selectionEntries>", link(ids.pop()) if ids else "")
        return {"n.cat": army, "s.gst": catalogue(common, name="System", root="gameSystem")}


def tables_of(game):
    return {path.name: game.text(f"tables/{path.name}") for path in (game.path / "tables").iterdir()}


def assert_accounted_for(author, game):
    files = [text for name, text in tables_of(game).items() if name.endswith(".csv")]
    cells = " ".join(cell for text in files for row in csv.reader(text.splitlines(keepends=True)) for cell in row)
    words, sums = (
        set(re.findall(r"w\d+x", cells)),
        [int(its) for its in re.findall(r"\b\d+\b", cells) if int(its) % 2 == 0],
    )

    def is_kept(part):
        return part in words if isinstance(part, str) else any(its & part for its in sums)

    for sort, things in author.things.items():
        lost = [thing for thing in things if not all(map(is_kept, thing))]
        counts = re.findall(rf"(?:{COUNTED_AS.get(sort, 'none')})[^(;]* \((\d+)", game.said("left-out"))
        assert len(lost) <= sum(map(int, counts)), (sort, lost)
        if sort in ("profile", "comment", "publication", "limit"):
            assert len(lost) == sum(map(int, counts)), sort


@pytest.mark.parametrize("seed", range(10))
def test_a_roster_in_xml_and_in_json(imported, seed):
    typed = (author := Author(seed)).roster()
    from_xml = imported({"r.ros": typed}, into="xml", language="en")
    from_json = imported({"r.json": as_json(typed)}, into="json", language="en")
    assert_accounted_for(author, from_xml)
    assert tables_of(from_json) == tables_of(from_xml)
    assert from_json.said("left-out") == from_xml.said("left-out")


@pytest.mark.parametrize("seed", range(15))
def test_a_catalogue(imported, seed):
    author = Author(seed)
    assert_accounted_for(author, imported(author.catalogue_and_system(), language="en"))
