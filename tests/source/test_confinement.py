"""Someone else's rule set reads nothing outside its folder and fetches nothing, whatever is done with it."""

import io
import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from PIL import Image

from playaid import PlayaidError, build_documents, check_rules
from playaid.base.fonts import FACES
from playaid.site.publishing import publish_site
from playaid.source.locations import Location
from playaid.versions.differences import diff_rules
from playaid.versions.releases import release_rules
from support import pdf_text, where, write

TITLE = "title: T\nversion: '1'\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink" viewBox="0 0 9 9">{}</svg>'
OUTSIDE = {
    "game.yaml": "title: SECRET\nkind: erratum\ndate: 2026-01-01\nvalues: {SECRET: 1}\n",
    "rules.md": "# SECRET {{ SECRET }}\n",
    "tables/t.csv": "SECRET,SECRET\n1,2\n",
    "tables/u.yaml": "SECRET: 1\n",
    "calculators/c.yaml": "SECRET: 1\n",
    "figures/f.yaml": "SECRET: 1\n",
    "theme/extra.css": "h1::after { content: 'SECRET' }",
    "theme/site/site.css": "h1::after { content: 'SECRET' }",
    "translations/fr.po": 'msgid "T"\nmsgstr "SECRET"\n',
    "a.svg": SVG.format('<text id="a" y="5">SECRET</text>'),
}


@pytest.fixture
def shut(tmp_path):
    """Makes the test fail if anything in a folder is read or listed. Times of access show what C libraries do too."""
    paths = []

    def watch(folder):
        paths.extend([folder, *folder.rglob("*")])
        for path in paths:
            os.utime(path, (0, path.stat().st_mtime))
        return folder

    os.utime(probe := write(tmp_path, {"probe": "text"}) / "probe", (0, 1))
    if probe.read_text() and not probe.stat().st_atime:
        pytest.skip("this file system does not record reads")
    yield watch
    assert [path for path in paths if path.stat().st_atime] == []


@pytest.fixture
def outside(tmp_path, shut):
    Image.new("RGB", (9, 9)).save(png := io.BytesIO(), "PNG")
    return shut(write(tmp_path / "out", OUTSIDE | {"a.png": png.getvalue(), "a.ttf": FACES[0].read()}))


@pytest.fixture
def server():
    """Its address. The test fails if anything calls it."""
    calls = []

    class Noting(BaseHTTPRequestHandler):
        def handle(self):
            calls.append(self.rfile.readline())

    with HTTPServer(("127.0.0.1", 0), Noting) as listening:
        threading.Thread(target=listening.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{listening.server_port}"
        listening.shutdown()
    assert calls == []


def operations(given, out, language=None):
    return {
        "build": lambda: build_documents(given, out / "built", language=language),
        "diff": lambda: diff_rules(given, given, out / "errata", language=language),
        "site": lambda: publish_site([Location.parse(given)], out / "site", (), language, jobs=1),
    }


def assert_refused(given, out, code="outside-folder", language=None):
    told = {"check": check_rules(given, language=language)}
    for name, operation in operations(given, out, language).items():
        with pytest.raises(PlayaidError) as raised:
            operation()
        told[name] = raised.value.diagnostics
    errors = {name: {its.code for its in found if its.severity == "error"} for name, found in told.items()}
    assert errors == {name: {code} for name in told}
    assert "secret" not in str(told).lower()


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(target)


IN_ANY_LAYER = [*list(OUTSIDE)[:6], "tables", "calculators", "figures"]
IN_THE_BASE = ["theme", "theme/extra.css", "theme/site", "theme/site/site.css", "translations", "translations/fr.po"]


@pytest.mark.parametrize("name", [*IN_THE_BASE, *IN_ANY_LAYER, *(f"amendments/a/{name}" for name in IN_ANY_LAYER)])
def test_no_link_leads_outside(rule_set, outside, tmp_path, name):
    folder = rule_set({"amendments/a/game.yaml": f"{TITLE}kind: optional\n"})
    link(folder / name, outside / name.removeprefix("amendments/a/"))
    assert_refused(folder, tmp_path, language="fr" if "translations" in name else None)


@pytest.mark.parametrize(("name", "target"), [("amendments", "."), ("amendments/a", "out")])
def test_no_amendment_is_outside(rule_set, outside, tmp_path, name, target):
    link((folder := rule_set({})) / name, tmp_path / target)
    assert_refused(folder, tmp_path)


# Each setting that takes a path, at PATH, and the file that it would read.
PATHS = {
    "prose": ("a.png", {"rules.md": "![](<PATH>)"}),
    "drawing": ("a.svg", {"rules.md": "![](<PATH>)"}),
    "cell": ("a.png", {"tables/t.yaml": "columns: {a: prose}\nrows: [{a: '![](<PATH>)'}]"}),
    "amendment": ("a.png", {"amendments/a/game.yaml": f"{TITLE}kind: optional", "amendments/a/b.md": "![](<PATH>)"}),
    "cover": ("a.png", {"game.yaml": f"{TITLE}cover: 'PATH'"}),
    "logo": ("a.png", {"game.yaml": f"{TITLE}theme: {{logo: 'PATH'}}"}),
    "font": ("a.ttf", {"game.yaml": f"{TITLE}theme: {{fonts: {{text: 'PATH'}}}}"}),
    "poster": ("a.svg", {"game.yaml": f"{TITLE}documents: {{p: {{kind: poster, picture: 'PATH'}}}}"}),
    "card": (
        "a.png",
        {
            "game.yaml": f"{TITLE}documents: {{c: {{kind: cards, table: t}}}}",
            "tables/t.csv": "name,picture\nA,PATH\n",
        },
    ),
}


@pytest.mark.parametrize("way", ["../../../out/", "{outside}/", "link/"])
@pytest.mark.parametrize("setting", PATHS)
def test_no_path_leads_outside(tmp_path, outside, setting, way):
    """A path from the root may also be taken for one inside the folder, where it finds nothing."""
    file, files = PATHS[setting]
    files = {name: text.replace("PATH", way.format(outside=outside) + file) for name, text in files.items()}
    folder = write(tmp_path / "a/b/game", {"game.yaml": TITLE, **files})
    link(folder / "link", outside)
    if setting == "amendment":
        link(folder / "amendments/a/link", outside)
    if [found.code for found in check_rules(folder)] != ["missing-picture"] or "{" not in way:
        assert_refused(folder, tmp_path)


@pytest.mark.parametrize("layer", ["", "amendments/a/"])
@pytest.mark.parametrize("way", ["../out/", "..\\out\\", "../../../out/", "{outside}/", "link/"])
def test_no_document_names_text_outside(rule_set, outside, layer, way):
    documents = f"documents:\n  book:\n    kind: rulebook\n    text: '{way.format(outside=outside)}rules.md'\n"
    folder = rule_set({f"{layer}game.yaml": TITLE + "kind: optional\n" * bool(layer) + documents})
    link(folder / layer / "link", outside)
    assert [its.severity for its in check_rules(folder)] == ["error"]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("releases", "outside-folder"),
        ("releases/1", "missing-file"),
        ("releases/1/rules.md", "changed-release"),
        ("releases/1/release.json", "changed-release"),
    ],
)
def test_no_release_is_outside(rule_set, tmp_path, shut, name, code):
    release_rules(folder := rule_set({"game.yaml": TITLE, "rules.md": "Text"}))
    shutil.move(folder / name, tmp_path / "moved")
    link(folder / name, shut(tmp_path / "moved"))
    assert_refused(f"{folder}@1", tmp_path, code)


def test_a_release_stores_nothing_from_outside(rule_set, outside):
    link((folder := rule_set({"game.yaml": TITLE, "rules.md": "Text"})) / "notes/a.md", outside / "rules.md")
    link(folder / "more", outside)
    assert sorted(its.name for its in release_rules(folder).folder.iterdir()) == [
        "game.yaml",
        "release.json",
        "rules.md",
    ]


def test_what_points_elsewhere_is_left_out(rule_set, tmp_path, outside, server):
    starts = [server, outside.as_uri(), outside, "../out"]

    def each(text):
        return "".join(text.replace("AT", str(start)) for start in starts)

    style = each("@import url(AT/theme/extra.css);") + each(
        "h1 { background: url(AT/a.png) } h1::before { content: url(AT/a.svg) }"
        "@font-face { font-family: 'Playaid Text'; src: url(AT/a.ttf) }"
    )
    tags = each(
        '<img src="AT/a.png"><link rel="stylesheet" href="AT/theme/extra.css"><object data="AT/a.svg"></object>'
        '<link rel="attachment" href="AT/rules.md"><a rel="attachment" href="AT/rules.md"></a>'
        '<svg><image href="AT/a.png"/><use href="AT/a.svg#a"/></svg>'
    )
    drawn = each('<image l:href="AT/a.png" width="9" height="9"/><use l:href="AT/a.svg#a"/>')
    documents = """
documents:
  book: {kind: rulebook, text: rules.md}
  cards: {kind: cards, table: t, picture: own.svg}
  poster: {kind: poster, picture: own.svg, width: 50}
"""
    folder = rule_set(
        {
            "game.yaml": f"{TITLE}theme: {{logo: own.svg}}{documents}",
            "rules.md": f"# Rule\n\n![](own.svg) ![]({server}/a.png) ![]({outside.as_uri()}/a.png)\n\n{{{{ t }}}}",
            "tables/t.csv": "name\nSpear\n",
            "own.svg": f'<!DOCTYPE svg SYSTEM "{server}/a.dtd">'
            + SVG.format(f'<style>{style}</style><rect width="4" height="4"/>{drawn}'),
            "theme/extra.css": style,
            "theme/rulebook.html": tags + '{% include "classic/rulebook.html" %}',
        }
    )
    release_rules(folder)
    write(folder, {"tables/t.csv": "name\nPike\n"})
    operations(folder, tmp_path)["site"]()  # which builds every document, to offer it
    diff_rules(f"{folder}@1", folder, tmp_path / "errata")
    printed = [pdf_text(path) for made in ("site", "errata") for path in (tmp_path / made).rglob("*.pdf")]
    assert len(printed) >= 5
    assert "SECRET" not in str(printed)


def test_no_link_leads_to_gits_own_files(rule_set):
    folder = rule_set({".git/config": "password"})
    link(folder / "rules.md", ".git/config")
    assert where(check_rules(folder)) == [("outside-folder", "rules.md:1")]


def test_no_link_leads_out_of_a_fill_folder(rule_set, tmp_path, outside):
    folder = rule_set({"tables/t.yaml": "blank_rows: 9\ncolumns: {secret: text}\n"})
    link(tmp_path / "fill/t.csv", outside / "tables/t.csv")
    assert [found.code for found in check_rules(folder, fill=tmp_path / "fill")] == ["outside-folder"]


def test_a_link_inside_is_followed_but_no_loop_or_pipe(rule_set):
    folder = rule_set({"parts/a.txt": "{{ nothing }}"})
    link(folder / "a.md", "parts/a.txt")
    link(folder / "b.md", "b.md")
    os.mkfifo(folder / "c.md")
    assert where(check_rules(folder)) == [
        ("unknown-name", "a.md:1"),
        ("unreadable-file", "b.md:1"),
        ("limit", "c.md:1"),
    ]
