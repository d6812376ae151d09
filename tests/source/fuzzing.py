"""Damages a small rule set, one file at a time. Whatever comes of it must give messages, never a traceback.

The tests run a few seeded rounds. For more: python tests/source/fuzzing.py SECONDS [NAME...]
"""

import random
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

from playaid import PlayaidError
from playaid.base.diagnostics import Findings
from playaid.build.checking import check_editions
from playaid.build.editions import Editions
from playaid.source.locations import Location

TROOPS = "id,name,cost,roll\nspear,Spears,5,1-3\nbow,Bows,4,4+\n"
FORMULAS = """
| {{ round(sum(t.cost * 1.5 for t in troops if t.cost > 2) / 7 ** 2, 1) }} {{ troops["spear"].name + "s" }}
| {{ f"{percent(chance(dice('2d6kh1+1') in troops['bow'].roll))} {fraction(3 // 2 % 4)}" }} {{ mean(dice("5d6>=4")) }}
| {{ join((t.name for t in troops), ", ") if not 1 < 2 <= 3 or None == 1 else lookup(troops, 2).name }}
| {{ largest((t.cost for t in troops), 2) }} {{ chance(card(1, deck="32").rank > 9) }} {{ last(t for t in troops) }}

{{ show(troops, "name", "cost", where=cost < 20, sort=-cost, group=name, lines=3, title="T") }}
"""
PROSE = """---
title: x
---
# 1.2 War {#war number=3 .new-page}

A *b* **c** `d` ~~e~~ <sup>f</sup><br>[g](#war) [[war]] {{ 1 + 1 }} \\{{ &amp; &#65; [^n].
See 1.2: 2 × 3 PO + 4 = 10 PO.

<!-- accept wrong-sum: old -->
1. One 1,500 + ½ = 3
   - two ![p {{ 1 }}](a.png "t")

> [!NOTE]
> Quoted

!!! example "Title"
    {{ troops }}

| a | b |
|:-|-:|
| [[war]] | {{ 2 }} |

[^n]: Note
```
{{ code }}
```
"""
TYPES = "columns: {a: integer, b: number, c: percent, d: boolean, e: date, f: troops, g: [troops], h: prose}\n"
CELLS = """a;b;c;d;e;f;g;h;i
1 200;-2,5;15%;oui;1er mars 2026;spear;spear, bow;*{{ a }}*;1.5e+3
+3;1 1/6;0,5;x;15/03/2026;Bows;;**x**;2½
"""
TABLE = """title: T
key: id
blank_rows: 3
columns:
  id: &text {type: text, unique: yes, label: Id}
  note: {<<: *text, optional: yes}
  troop: {type: troops, default: spear}
  n: {type: integer, min: 0, max: =9, default: =1, unit: pts, format: signed}
  total: =n * troop.cost + sum(e.total for e in earlier if e.troop == troop)
rows:
  - {id: a, troop: bow, n: 2}
warnings:
  - when: =total > 50  # accept rule-warning: fine
    say: >-
      Over by {{ total }}
"""
GAME = """title: T
language: fr
version: "1.0"
date: 2026-03-01
authors: [A]
theme: {name: modern, accent: "#1f4e79", fonts: {text: Spectral}}
values:
  a: {label: A, value: 10%, entry: yes}
  b: =a * 2
examples:
  - {says: S, formula: =b, is: 1/5}
rulings:
  - {rule: war, question: "Q {{ a }}", answer: A}
documents:
  book: {kind: rulebook, text: [rules.md], with: [], paper: a4}
  cards: {kind: cards, table: troops, stats: [cost], size: 60 x 80 mm, back: yes, copies: 2}
  sticks: {kind: rulers, table: troops, length: cost, unit: cm, step: 1}
  tracker: {kind: workbook, sheets: [troops]}
"""
FIGURE = """unit: in
frame: [[0, 0], [70, 50]]
shapes:
  - {box: [[0, 0], [72, =4 * 2]], colour: blue, pattern: stripes, key: Zone, cells: [3, 2], numbered: yes}
  - {line: 5 4; 44 36; 52 22, size: 2, smooth: yes, label: "River {{ 1 }}"}
  - {circle: [20, 32], size: 14, angles: [45, 135]}
  - {blob: [9, 9], size: 4}
  - {measure: [[10, 0], [10, 9]]}
  - {place: [=cost * 9, 30], each: troops, where: =cost > 0, label: "{{ name }}", mark: A}
  - {route: [spear, bow], via: [[40, 40]]}
"""
PO = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nLanguage: fr\n"

#, fuzzy
#| msgid "Old"
msgctxt "unit"
msgid "T"
msgstr "Té"

msgid "Pay **{{ troops[\"bow\"].cost }}** in [[war]], [see](#war)."
msgstr ""
"Payez **{{ troops['bow'].cost }}** <b>en</b> [[war]], [voir](#war)."

msgid "Spears"
msgstr "Lances"

#~ msgid "Gone"
#~ msgstr "Parti"
"""
WAR = {"rules.md": "# War {#war}\n\n{{ troops }}\n"}

# The file to damage, its sound text, and the files beside it.
SAMPLES = {
    "formulas": ("rules.md", FORMULAS, {"tables/troops.yaml": "columns: {roll: roll}\n"}),
    "prose": ("rules.md", PROSE, {}),
    "literals": ("tables/t.csv", CELLS, {"tables/t.yaml": TYPES}),
    "rolls": ("tables/t.yaml", "dice: d6-1\nrows: [{roll: 1 or less}, {roll: 2 à 3}, {roll: '4,5'}]\n", {}),
    "cards": (
        "tables/t.yaml",
        "deck: faces\nrows: [{roll: K♣ KD}, {roll: J-Q}, {roll: roi de cœur ou de pique}]\n",
        {},
    ),
    "grids": ("tables/t.csv", 'sep=;\nTitle\n\nname;n;accept\n"a ""b""";1,5;\nc;2;repeated-row: so\n', {}),
    "table": ("tables/t.yaml", TABLE, {}),
    "calculator": (
        "calculators/c.yaml",
        "inputs:\n  t: troops\n  n: {type: integer, default: 1}\noutputs:\n  y: =t.cost * n\n",
        {"rules.md": '{{ grid(c, "y", t=troops, n=[1, 2]) }}\n'},
    ),
    "game": ("game.yaml", GAME, WAR),
    "amendment": (
        "amendments/a/game.yaml",
        "title: A\nkind: erratum\ndate: 2026-01-01\nincludes: []\nremove: [troops.bow, war]\nvalues: {a: 2}\n",
        WAR,
    ),
    "figure": ("figures/f.yaml", FIGURE, {"rules.md": "![F](figures/f.yaml)\n"}),
    "chart": (
        "figures/f.yaml",
        "width: 90\nshapes:\n  - {bar: =cost / 2, each: troops, key: K}\n  - {bar: 3, label: L}\n",
        {"rules.md": "![F](figures/f.yaml)\n"},
    ),
    "translation": (
        "translations/fr.po",
        PO,
        {"rules.md": '# War {#war}\n\nPay **{{ troops["bow"].cost }}** in [[war]], [see](#war).\n\n{{ troops }}\n'},
    ),
}

_WORDS = r"""
    {{ }} [[ ]] <!-- --> <b> </b> <br> ![ ]( ``` !!! [^n] [^n]: &#0; &#xFDD0;7&#xFDD1; \ufdd0 \ud800 \x00 %00 %ff ../ //
    0 -1 00 0.0 1e999 1e-999 99999999999999999999 999999999 .0000001 1/0 0x1f 1_0 1j ² ٣ ½ nan inf d0 0d6 2026-02-30
    None True null ~ yes [] {} () "" [[]] [1] {a:1} *text &text <<: --- ... ? !!str =None =troops =[] ="" =1/0 **
    lambda: troops earlier position row name id roll cost for in if else İ ß ﬁ 😀 msgid msgstr msgstr[0] #~ #|
"""
_SCRAPS = [*_WORDS.split(), *"\n\t ,;:\"'-+=#[]{}()|*>!\\/.%_`\xa0\u2028\x85\u0301\u202e", "\n\n", "\n  ", "\n- ", ": "]


def damaged(text, chance):
    parts = re.findall(r"\w+|\s+|.", text)
    for _ in range(chance.choice((1, 1, 1, 2, 2, 4))):
        at, other = chance.randrange(len(parts) + 1), chance.randrange(len(parts) + 1)
        words = [place for place, part in enumerate(parts) if part.isalnum()] or [0]
        match chance.randrange(7):
            case 0:
                parts[at : at + chance.choice((1, 1, 2, 9))] = []
            case 1:
                parts[at:at] = parts[other : other + chance.randint(1, 12)]
            case 2 | 3:
                parts[at : at + chance.randrange(2)] = [chance.choice(_SCRAPS)]
            case _:  # a word for a word leaves the punctuation sound, and so reaches further
                at = chance.choice(words)
                parts[at : at + 1] = [chance.choice(chance.choice((_SCRAPS, [*(parts[its] for its in words)])))]
    return "".join(parts)


def check_with(folder, name, text):
    """Checks the sample with this text, then works out what its documents say. Returns the findings."""
    file, _, beside = SAMPLES[name]
    for path, content in {"game.yaml": "title: T\n", "tables/troops.csv": TROOPS, **beside, file: text}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(content, encoding="utf-8")
    try:
        editions = Editions(Location(folder), language="fr" if file.endswith(".po") else None)
        found = check_editions(editions)
        for document in () if found.has_errors else editions.main.rules.documents.values():
            editions.content_of(document, Findings())
    except PlayaidError as error:
        found = error.diagnostics
    assert all(its.message and its.hint and its.line >= 1 and str(its).encode() for its in found)
    return list(found)


def main(seconds, *names):
    seen, rounds, end = set(), 0, time.process_time() + float(seconds)
    with tempfile.TemporaryDirectory() as folder:
        while time.process_time() < end:
            name, rounds, start = random.choice(names or [*SAMPLES]), rounds + 1, time.process_time()
            text = damaged(SAMPLES[name][1], random)
            try:
                check_with(Path(folder, name), name, text)
                assert time.process_time() - start < 5, "slow"
            except Exception as error:
                if (frame := str(traceback.extract_tb(error.__traceback__)[-1])) not in seen:
                    seen.add(frame)
                    lines = [line for line in text.split("\n") if line not in SAMPLES[name][1].split("\n")]
                    print(name, lines, traceback.format_exc(-3), sep="\n", flush=True)
    print(f"{rounds} rounds, {len(seen)} faults")


if __name__ == "__main__":
    main(*sys.argv[1:])
