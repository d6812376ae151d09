"""Rule sets that ask too much, each made by a function. The tests and the benchmark of limits share them."""

import io
import zipfile

import openpyxl
from PIL import Image

TITLE = "title: T\n"
SHARE = 1 / 60  # of the true limit on work, so that tests are quick


def values(*formulas, **files):
    lines = "".join(f"  v{at}: '={formula}'\n" for at, formula in enumerate(formulas))
    return {"game.yaml": f"{TITLE}values:\n{lines}", **files}


def table(rows, formula=None):
    files = {"tables/t.csv": "name,n\n" + "".join(f"row {at},{at * 7919 % 1009}\n" for at in range(rows))}
    return files | ({"tables/t.yaml": f"columns:\n  c: '={formula}'\n"} if formula else {})


def prose(text):
    return {"rules.md": text}


def options(count, text=""):
    return {f"amendments/o{at}/game.yaml": f"{TITLE}kind: optional\n{text}" for at in range(count)}


def nested(pattern, depth, start):
    for _ in range(depth):
        start = pattern.replace("X", start)
    return start


def workbook(cells, change=lambda name, part: part):
    book, saved, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for at, value in cells.items():
        book.active[at] = value
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return changed.getvalue()


def ods(rows):
    spaces = " ".join(
        f'xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{it}:1.0"' for it in ("office", "table", "text")
    )
    body = f'<office:spreadsheet><table:table table:name="t">{rows}</table:table></office:spreadsheet>'
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet", zipfile.ZIP_STORED)
        archive.writestr(
            "META-INF/manifest.xml",
            '<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"/>',
        )
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body>{body}</office:body></office:document-content>",
        )
    return data.getvalue()


def repeated_ods_cell(rows, columns, text):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
    cell += f"<text:p>{text}</text:p></table:table-cell>"
    return ods(f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>')


def calculators(count):
    calls = "NEXT(x=2 * x).y + NEXT(x=2 * x + 1).y"  # no two alike, or their results would be reused
    files = {
        f"calculators/c{at}.yaml": f"inputs: {{x: integer}}\noutputs:\n  y: ={calls.replace('NEXT', f'c{at + 1}')}\n"
        for at in range(count)
    }
    return files | {f"calculators/c{count}.yaml": "inputs: {x: integer}\noutputs:\n  y: =x\n"}


def results(count):
    files = {f"calculators/c{at}.yaml": f"outputs:\n  a: =c{at + 1}()\n  b: =a\n" for at in range(count)}
    return files | {f"calculators/c{count}.yaml": "outputs: {a: =1 > 0}\n"}


def aliases():
    lines = (f"a{at}: &a{at} [{', '.join([f'*a{at - 1}'] * 9)}]\n" for at in range(1, 12))
    return {"game.yaml": f"{TITLE}a0: &a0 [x]\n{''.join(lines)}"}


def shown(files):
    return files | prose("".join(f"![]({name})\n\n" for name in files))


def bitmaps(count, side):
    Image.new("L", (side, side)).save(png := io.BytesIO(), "PNG", compress_level=1)
    return shown({f"p{at}.png": png.getvalue() + bytes([at]) for at in range(count)})


def figures(count, shape):
    return {f"figures/f{at}.yaml": f"width: 900\nshapes: [{shape}]\n" for at in range(count)}


def drawing(sheet, elements):
    return shown({"a.svg": f'<svg xmlns="http://www.w3.org/2000/svg"><style>{sheet}</style>{elements}</svg>'})


def including(count, settings):
    """Options that each include all before them."""
    games = (f"{TITLE}kind: optional\nincludes: {[f'o{its}' for its in range(at)]}\n" for at in range(count))
    return {f"amendments/o{at}/game.yaml": game + settings(at) for at, game in enumerate(games)}


def rivals(count, rows):
    """The first option includes all the others, and settles their disputes."""
    cells = {
        f"amendments/o{at}/tables/t.csv": "name,n\n" + "".join(f"row {its},{at}\n" for its in range(rows))
        for at in range(count)
    }
    judge = f"{TITLE}kind: optional\nincludes: {[f'o{at}' for at in range(1, count)]}\n"
    game = f"{TITLE}documents: {{book: {{kind: rulebook, with: [o0]}}}}\n"
    return table(rows) | options(count) | cells | {"amendments/o0/game.yaml": judge, "game.yaml": game}


def deck(rows, boxes):
    game = f"{TITLE}documents:\n  cards: {{kind: cards, table: t, layout: own}}\n"
    return table(rows) | {"game.yaml": game, "layouts/own.yaml": f"front:\n  boxes:\n{boxes}"}


LANGUAGES = ("fr", "de", "it", "es", "pt", "nl", "pl", "ru", "sv", "da", "fi", "cs", "hu", "ro", "el", "tr")
LONG_TEXT = ['"0123456789"', *(f"v{at} + v{at}" for at in range(13))]  # v13 has 81,920 letters

# Each is past a limit of its own, and is refused before much is done.
PAST_A_LIMIT = {
    "large file": lambda: prose("a" * (20 * 2**20 + 1)),
    "many rows": lambda: {"tables/t.csv": "n\n" + "1\n" * 50_002},
    "many columns": lambda: {"tables/t.csv": "a," * 201 + "\n"},
    "many declared columns": lambda: {"tables/t.yaml": "columns:\n" + "".join(f"  c{at}: text\n" for at in range(201))},
    "blank cells": lambda: {
        "tables/t.yaml": "blank_rows: 50000\ncolumns:\n" + "".join(f"  c{at}: text\n" for at in range(21))
    },
    "many amendments": lambda: options(201),
    "many renames": lambda: {"game.yaml": f"{TITLE}renamed:\n" + "".join(f"  a{at}: b\n" for at in range(5001))},
    "many files": lambda: dict.fromkeys((f"tables/{at}.txt" for at in range(5001)), b""),
    "deep YAML": lambda: {"game.yaml": TITLE + "values: " + "[" * 200_000},
    "aliases": aliases,
    "deep quotations": lambda: prose(">" * 5000 + " a"),
    "long formula": lambda: values("1 + " * 2000 + "1"),
    "deep formula": lambda: values("-" * 200 + "1"),
    "chained comparisons": lambda: values(nested("(1 if 0 < X < 2 else 1)", 40, "1")),
    "deep lists": lambda: values("[1, 1]", *(f"[v{at}, v{at}]" for at in range(4))),
    "power": lambda: values("9 ** 9 ** 9"),
    "squares": lambda: values("10", *(f"v{at} * v{at}" for at in range(40))),
    "denominators": lambda: values("sum(1 / (10 ** 20 + r.position) for r in t)") | table(500),
    "doubled text": lambda: values('"ab"', *(f"v{at} + v{at}" for at in range(40))),
    "many dice": lambda: values('mean(dice("1000d1000"))'),
    "many outcomes": lambda: values('mean(dice("d100") + dice("d100") + dice("d100"))'),
    "long chain of tables": lambda: {f"tables/t{at}.yaml": f"from: t{at + 1}\n" for at in range(30)},
    "far cell": lambda: {"tables/t.xlsx": workbook({"A1": "name", "XFD1048576": 1})},
    "repeated cell": lambda: {"tables/t.ods": repeated_ods_cell(600_000, 10, "a")},
    "repeated text": lambda: {"tables/t.ods": repeated_ods_cell(50, 10, "a" * 100_000)},
}

# Each is within every other limit. `size` is 1 for the true limit on work, and less for a lower one.
TOO_MUCH_WORK = {
    "each row with every other": lambda size: table(int(20_000 * size), "count(o for o in t if o.n + n > 9)"),
    "each row with the earlier": lambda size: (
        table(int(50_000 * size))
        | {"tables/t.yaml": "blank_rows: 9\ncolumns:\n  c: =max((o.n * n for o in earlier), default=0)\n"}
    ),
    "many formulas": lambda size: (
        values(*(f"sum(count(a for a in t if a.n != b.n + {at}) for b in t)" for at in range(99))) | table(500)
    ),
    "calculators": lambda size: values(*["c0(x=1).y"] * 999) | calculators(15),
    "fractions": lambda size: table(2000, "max(o.n / 7 ** 300 + n / 11 ** 40 for o in t)"),
    "outcomes": lambda size: table(999, 'chance(dice("d100") + dice("d100") + dice("d10") > n)'),
    "hands": lambda size: table(999, "chance(card(1).rank + card(2).rank + card(3).rank > n)"),
    "dice": lambda size: table(999, 'mean(dice(f"100d19+{n}"))'),
    "kept dice": lambda size: table(999, 'mean(dice(f"20d20kh19+{n}"))'),
    "texts": lambda size: values(*LONG_TEXT) | table(int(50_000 * size), "v13 + name"),
    "lists of lists": lambda size: values("[t for a in t]", "[v0 for a in t]", "v1 == v1") | table(2000),
    "search in a list": lambda size: table(int(50_000 * size), "t[name] in t"),
    "printed tables": lambda size: (
        table(2000) | prose("".join(f"{{{{ show(t, where=n > -{at}) }}}}\n\n" for at in range(9000)))
    ),
    "options": lambda size: options(200) | table(int(40_000 * size)),
    "options of a long book": lambda size: (
        options(200) | prose("".join(f"Rule *{at}*.\n\n" for at in range(int(30_000 * size))))
    ),
    "removals": lambda size: (
        options(1, "remove:\n" + "".join(f"- t.row {at}\n" for at in range(2000))) | table(int(40_000 * size))
    ),
    "wide table": lambda size: {
        "tables/t.csv": "".join(f"c{at}," for at in range(200)) + "\n" + ("1," * 200 + "\n") * int(50_000 * size)
    },
    "rolls": lambda size: {"tables/t.csv": "roll\n" + "9999\n" * 900, "tables/t.yaml": "dice: d2000\n"} | options(200),
    "YAML items": lambda size: {"tables/t.yaml": "rows:\n" + "- {a: 1}\n" * int(400_000 * size)},
    "repeated items": lambda size: {
        f"tables/t{at}.yaml": f"rows: [&a {{n: [{'1, ' * 99}]}}{', *a' * 900}]" for at in range(99)
    },
    "paragraphs": lambda size: prose("a\n\n" * int(1_000_000 * size)),
    "empty lines": lambda size: prose("\n" * int(4_000_000 * size)),
    "brackets": lambda size: prose("[" * int(700_000 * size)),
    "emphasis": lambda size: prose("*a _" * int(600_000 * size)),
    "tags": lambda size: prose("<a " * int(900_000 * size)),
    "table cells": lambda size: prose(("|a" * 250 + "\n" + "|-" * 250 + "\n" + "|b\n" * 250 + "\n") * int(500 * size)),
    "marks": lambda size: prose("{{ 1 }} " * int(400_000 * size)),
    "acceptances": lambda size: prose("<!-- accept wrong-sum: a -->\n" * int(400_000 * size)),
    "pixels": lambda size: bitmaps(99, int(7000 * size**0.5)),
    "SVG elements": lambda size: shown({"a.svg": f"<svg>{'<g/>' * int(2_000_000 * size)}</svg>"}),
    "templates": lambda size: {f"theme/t{at}.css": "{{ a }}" * int(28_000 * size) for at in range(20)},
    "PO entries": lambda size: {
        "translations/fr.po": "".join(f'msgid "{at}"\nmsgstr "b"\n' for at in range(int(700_000 * size)))
    },
    "translations": lambda size: (
        table(int(3000 * size)) | options(20) | {f"translations/{its}.po": 'msgid "a"\nmsgstr "b"' for its in LANGUAGES}
    ),
    "translations of nothing": lambda size: (
        options(200) | {f"translations/{its}{place}.po": "" for its in LANGUAGES for place in ("", "-CA", "-CH")}
    ),
    "periods": lambda size: (
        table(int(9000 * size))
        | {"tables/journal.yaml": "blank_rows: 9\ncolumns: {turn: integer}\n"}
        | {f"amendments/e{at}/game.yaml": f"{TITLE}kind: erratum\nfrom_turn: {at + 2}\n" for at in range(200)}
    ),
    "tables from one": lambda size: table(int(50_000 * size)) | {f"tables/f{at}.yaml": "from: t" for at in range(99)},
    "sorted fractions": lambda size: table(3000, "largest((o.n / 1013 for o in t), 3)"),
    "hints": lambda size: table(999) | prose("".join(f"{{{{ t['x{at}'].n }}}} " for at in range(int(50_000 * size)))),
    "warnings": lambda size: (
        table(int(50_000 * size))
        | {"tables/t.yaml": "warnings:\n" + "".join(f"- {{when: =n >= 0, say: a{at}}}\n" for at in range(99))}
    ),
    "labels": lambda size: table(2000) | figures(30, "{place: [=n, =position], each: t, label: '{{ name }}'}"),
    "lines": lambda size: table(900) | figures(99, "{line: [[0, 0], [1000, =n]], each: t}"),
    "long lines": lambda size: (
        table(90) | figures(int(999 * size), "{line: [[0, 0], [1000, =n], [0, 9], [1000, 0]], each: t}")
    ),
    "decks": lambda size: (
        table(int(9000 * size))
        | {"game.yaml": f"{TITLE}documents:\n" + "".join(f"  c{at}: {{kind: cards, table: t}}\n" for at in range(200))}
    ),
    "sums": lambda size: prose(
        "".join(f"{'1,500 + ' * 7}{'1 × ' * 150}{at} = 3.\n\n" for at in range(int(900 * size)))
    ),
    "printed numbers": lambda size: (
        values('"1;1;1;1;1;"', *LONG_TEXT[1:])
        | prose("".join(f"{at} {{{{ v13 }}}}\n\n" for at in range(int(900 * size))))
    ),
    "values of one number": lambda size: values(*["20"] * 200) | prose("Go 20 on.\n\n" * int(9000 * size)),
    "footnotes": lambda size: prose("[^n]" * int(90_000 * size) + "\n\n[^n]: " + "*a* " * 2000),
    "rival options": lambda size: rivals(int(199 * size**0.25), int(300 * size**0.4)),
    "dated options": lambda size: including(200, lambda at: f"from_turn: {300 - at}\n" * (at > 99)),
    "errata of one table": lambda size: (
        table(int(40_000 * size))
        | {f"amendments/e{at}/game.yaml": f"{TITLE}kind: erratum\ndate: 2026-03-01\n" for at in range(200)}
        | {f"amendments/e{at}/tables/t.csv": f"name,n\nrow {at},1\n" for at in range(200)}
    ),
    "amended rules": lambda size: (
        prose(headings := "".join(f"# {at}\n\n" for at in range(int(30_000 * size**0.86))))
        | options(1)
        | {"amendments/o0/rules.md": headings}
    ),
    "renamed rows": lambda size: (
        table(int(9000 * size))
        | options(200)
        | {"game.yaml": f"{TITLE}renamed:\n" + "".join(f"  t.r{at}: row {at}\n" for at in range(int(4000 * size)))}
    ),
    "lookups": lambda size: (
        table(int(50_000 * size), "lookup(r, 1999).roll")
        | {"tables/r.yaml": "dice: d1999", "tables/r.csv": "roll\n" + "".join(f"{at + 1}\n" for at in range(1999))}
    ),
    "rounding": lambda size: table(3000, "max(round(o.n, 1) + round(n, 2) for o in t)"),
    "unreadable formulas": lambda size: values(*(f'{at} "' + '\\"' * 2400 for at in range(int(900 * size)))),
    "SVG selectors": lambda size: drawing("g g g g h {fill: red}" * 2000, "<g><h/></g>" * int(90_000 * size)),
    "SVG ancestors": lambda size: drawing(f"h {'g ' * 9}{{fill: red}}", "<g>" * 90 + "</g>" * 90),
    "SVG siblings": lambda size: drawing("h ~ g {fill: red}", "<g/>" * int(90_000 * size)),
    "SVG types": lambda size: drawing("g:nth-of-type(2n) {fill: red}", "<g/>" * int(90_000 * size**0.8)),
    "SVG later siblings": lambda size: drawing("g:has(~ h) {fill: red}", "<g/>" * int(90_000 * size)),
    "SVG variables": lambda size: drawing(
        "svg {" + "".join(f"--v{at}: {f'var(--v{at + 1})' * 99};" for at in range(11)) + "fill: var(--v0)}", ""
    ),
    "SVG colours": lambda size: drawing("g {" + "fill: rgb(1, 2, 3);" * 99 + "}", "<g/>" * int(90_000 * size)),
    "flow charts": lambda size: (
        table(99) | {f"figures/f{at}.yaml": "steps: [{step: '{{ name }}', each: t}]" for at in range(int(900 * size))}
    ),
    "shapes of no row": lambda size: (
        table(int(50_000 * size)) | figures(30, ", ".join(["{place: [1, 1], each: t, where: =n < 0}"] * 30))
    ),
    "workbooks": lambda size: dict.fromkeys((f"tables/t{at}.xlsx" for at in range(300)), workbook({"A1": "n"})),
    "results of results": lambda size: (
        results(30) | {"game.yaml": f"{TITLE}examples: [{{says: S, formula: =c0(), is: 1}}]"}
    ),
    "boxes": lambda size: deck(int(9000 * size), "    - {text: name, when: =n < 0}\n" * 190),
}
