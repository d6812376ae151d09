"""The preview, on a port of its own, with a rule set that is saved as editors save."""

import os
import queue
import re
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from typer.testing import CliRunner

from browser import each_browser, tab, violations  # noqa: F401
from playaid.cli.main import app
from playaid.site import preview as server
from playaid.site import preview as state
from playaid.site.preview import saves
from playaid.site.proofreader import Proofreader
from playaid.source.locations import Location
from previewing import get, serving
from support import GAMES, edit, write

LONG = "".join(f"# Rule {at} {{#r{at}}}\n\nText {at}.\n\n" for at in range(60))


def test_a_save_reloads_in_place_and_a_mistake_shows_over_the_last_good_page(rule_set, browser):
    game = rule_set({"rules.md": LONG})
    with serving(game) as address, tab(browser) as page:
        page.goto(f"{address}rulebook.html#rule-r5")
        page.evaluate("scrollBy(0, document.getElementById('rule-r30').getBoundingClientRect().top - 100)")
        write(game, {".rules.md.new": LONG.replace("Text 2.", "More.<br>" * 9).replace("Text 30.", "Saved.")})
        (game / ".rules.md.new").replace(game / "rules.md")
        page.get_by_text("Saved.").wait_for()
        page.wait_for_load_state()
        assert page.locator("#rule-r30").bounding_box()["y"] == pytest.approx(100, abs=3)

        edit(game / "rules.md", "Text 0.", "<script>alert(1)</script> {{ nothing }}")
        assert page.get_by_role("alert").inner_text() == "1 error"
        assert "rules.md:3" in page.locator("#playaid-preview").inner_text()
        assert page.locator(".at-fault").inner_text() == "<script>alert(1)</script> {{ nothing }}"
        assert page.get_by_text("Saved.").is_visible()

        edit(game / "rules.md", "{{ nothing }}", "Mended.")
        page.locator("main").get_by_text("Mended.").wait_for()
        assert page.locator("#playaid-preview details").count() == 0
        assert page.complaints == []
        assert sorted(path.name for path in game.iterdir()) == ["game.yaml", "rules.md"]


def test_a_save_replaces_only_what_changed_and_a_new_look_loads_the_page_again(rule_set, browser):
    wide = f"name,{','.join(f'roll {at}' for at in range(40))}\nSpears{',100' * 40}\n"
    game = rule_set({"rules.md": LONG})
    with serving(game) as address, tab(browser) as page:
        page.goto(f"{address}rulebook.html#rule-r30")
        page.get_by_role("combobox").fill("ambush")
        page.evaluate("document.getElementById('rule-r1').isKept = true")
        write(game, {"tables/wide.csv": wide})
        edit(game / "rules.md", "Text 9.", "## Ambush\n\n{{ wide }}")
        page.locator("#menu").get_by_role("link", name="10.1 Ambush").wait_for()
        page.locator("section:has(#rule-ambush) .overflows").wait_for()
        assert page.evaluate("document.getElementById('rule-r1').isKept")
        assert page.locator("main .heading").count() == 61
        page.wait_for_function("() => playaidIndex.some(it => it[3] === 'Ambush')")
        page.get_by_role("combobox").fill("ambus")
        assert page.get_by_role("status").inner_text() == "1 result"

        top = page.locator("#rule-r30").bounding_box()["y"]
        with page.expect_event("load"):
            write(game, {"game.yaml": "title: Test\ntheme: {accent: '#003366'}\n"})
        assert page.locator(".bar").evaluate("it => getComputedStyle(it).backgroundColor") == "rgb(0, 51, 102)"
        assert page.locator("#rule-r30").bounding_box()["y"] == pytest.approx(top, abs=3)
        assert page.complaints == []


def test_it_starts_on_a_broken_rule_set(rule_set, browser):
    game = rule_set({"game.yaml": "title: Test\nvalues: [\n", "rules.md": LONG})
    with serving(game) as address, tab(browser) as page:
        page.goto(address)
        assert "game.yaml:" in page.locator("#playaid-preview").inner_text()
        write(game, {"game.yaml": "title: Mended\n"})
        page.get_by_role("heading", name="Mended").wait_for()
        assert page.complaints == []


def test_a_page_that_fails_keeps_its_last_good_form(rule_set, monkeypatch):
    game, told = rule_set({"rules.md": "Good.\n"}), []
    preview = state.Preview(Location(game), (), None, told.extend)
    preview.refresh()
    good = preview.page("rulebook.html")[0].decode()
    write(game, {"theme/site/footer.html": "{{ nothing }}", "rules.md": "Bad.\n"})
    preview.refresh()
    html = preview.page("rulebook.html")[0].decode()
    assert ("Good." in html, "Bad." in html, "theme/site/footer.html:1" in html) == (True, False, True)
    assert preview.file(re.search(r"assets/search-\w+.js", good)[0])
    monkeypatch.setattr(state, "read_game", None)
    preview.refresh()
    assert [found.code for found in told] == ["broken-template", "preview-failed"]


def test_a_card_that_is_overfilled_is_told_once_on_any_page(rule_set):
    documents = "documents: {rulebook: {kind: rulebook}, deck: {kind: cards, table: troops, body: notes}}"
    files = {
        "game.yaml": f"title: Test\n{documents}\n",
        "rules.md": "# Moving\n",
        "tables/troops.csv": "name,notes\nA,Halt\n",
    }
    preview = state.Preview(Location(folder := rule_set(files)), (), None, lambda findings: None)
    for notes, count in (("Halt", 0), ("Halt and shoot. " * 200, 1), ("Halt", 0)):
        (folder / "tables/troops.csv").write_text(f"name,notes\nA,{notes}\n")
        preview.refresh()
        assert [preview.page(name)[0].count(b"does not fit") for name in ("rulebook.html", "deck.html")] == [count] * 2


def test_a_card_that_is_overfilled_does_not_hold_up_the_rulebook(rule_set):
    documents = "documents: {rulebook: {kind: rulebook}, tokens: {kind: counters, table: troops}}"
    files = {
        "game.yaml": f"title: Test\n{documents}\n",
        "rules.md": "Go.\n",
        "tables/troops.csv": f"name\n{'W' * 60}\n",
    }
    preview = state.Preview(Location(rule_set(files)), (), None, lambda findings: None)
    preview.refresh()
    html = preview.page("rulebook.html")[0].decode()
    assert ("Go." in html, "does not fit on its counter" in html, "stays as it was" in html) == (True, True, False)


def test_what_build_or_site_would_refuse_follows_on_any_page_and_all_is_never_said_to_be_well(rule_set, tmp_path):
    rows = "".join(f"Troop {at},Halt\n" for at in range(101))
    documents = "documents: {rulebook: {kind: rulebook}, deck: {kind: cards, table: troops, body: notes}}"
    good = {
        "game.yaml": f"title: Test\n{documents}\n",
        "rules.md": "Go.\n",
        "tables/troops.csv": f"name,notes\n{rows}",
        "calculators/sum.yaml": "inputs: {a: {type: number, default: 1}}\noutputs: {b: =a + 1}\n",
        "theme/site/footer.html": "<footer>Ours</footer>",
    }
    bad = {
        "rules.md": "Go \U0010fffd.\n",
        "tables/troops.csv": f"name,notes\n{rows}Last,{'Halt and shoot. ' * 200}\n",
        "theme/site/footer.html": "{% if page.kind == 'tool' %}{{ nothing }}{% endif %}",
    }
    game, told = rule_set(good | bad), queue.Queue()
    with serving(game, proofreads=True, on_findings=told.put) as address:
        first, last = ([found.code for found in told.get(timeout=60)] for _ in range(2))
        assert (first, last) == (["broken-template"], ["missing-glyph", "piece-overflow", "broken-template"])
        html = get(address, "/")[1]
        assert [its in html for its in ("3 errors", "tables/troops.csv:103", "is up to date")] == [True] * 3
        write(game, good)
        while told.get(timeout=60):  # it may be read when only some of the files are written
            continue
        assert "has-errors" not in get(address, "/")[1]


def test_a_save_ends_the_slow_checks_of_the_one_before(rule_set, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(scratch := tmp_path / "scratch"))
    scratch.mkdir()
    heard = queue.Queue()
    with closing(Proofreader(Location(rule_set({"rules.md": "Go.\n"})), (), None)) as proofreader:
        proofreader.begin(["gone", *["rulebook"] * 100_000], lambda part, found: heard.put(part))
        assert heard.get(timeout=60) == "gone"
        proofreader.abandon()
        assert (heard.qsize() < 100_000, list(scratch.iterdir())) == (True, [])


def test_a_page_says_that_the_preview_has_stopped_until_it_is_started_again(rule_set, each_browser):  # noqa: F811
    game = rule_set({"rules.md": "# Moving\n\nOld.\n"})
    with tab(each_browser, phone=True) as page:
        with serving(game) as address:
            page.goto(f"{address}rulebook.html")
            write(game, {"rules.md": "# Moving\n\nLive.\n"})
            page.get_by_text("Live.").wait_for()
            assert page.get_by_role("alert").count() == 0
        assert page.get_by_role("alert").inner_text().startswith("The preview has stopped.")
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        write(game, {"rules.md": "# Moving\n\nNew.\n"})
        with serving(game, urlsplit(address).port):
            page.get_by_text("New.").wait_for()
            assert page.get_by_role("alert").count() == 0


@pytest.mark.parametrize(
    ("settings", "option", "said"),
    [
        ("", ["--with", "night-fihgting"], "Did you mean `night-fighting`?"),
        ('subtitle: "open\n', ["--with", "night-fihgting"], "Did you mean `night-fighting`?"),
        ("", ["--lang", "de"], "There is no translation into `de`"),
        ("", ["--lang", "français!"], "is not a language code"),
    ],
)
def test_a_mistyped_option_stops_the_command(ford, monkeypatch, settings, option, said):
    monkeypatch.setattr(server, "saves", lambda *_: iter([None]))  # so that a failure is no wait for ever
    write(ford, {"game.yaml": (ford / "game.yaml").read_text(encoding="utf-8") + settings})
    result = CliRunner().invoke(app, ["serve", str(ford), "--port", "0", *option])
    assert (result.exit_code, said in result.stderr, "Open http" in result.output) == (1, True, False)


def test_an_option_that_is_renamed_meanwhile_is_not_blamed_on_a_file(ford):
    preview = state.Preview(Location(ford), ["night-fighting"], None, lambda found: None)
    preview.refresh()
    (ford / "amendments/night-fighting").rename(ford / "amendments/darkness")
    preview.refresh()
    assert b"was started with that <code>--with</code>" in preview.page("rulebook.html")[0]


def test_it_takes_an_option_and_a_language(ford):
    write(ford, {"translations/fr.po": 'msgid "Weather"\nmsgstr "La météo"\n'})
    preview = state.Preview(Location(ford), ["night-fighting"], "fr", lambda found: None)
    preview.refresh()
    html = preview.page("rulebook.html")[0].decode()
    assert ("La météo" in html, "Fighting in the dark" in html, "has-errors" in html) == (True, True, False)


def test_it_serves_only_its_own_pages_to_this_computer(ford, tmp_path):
    write(tmp_path, {"secret.html": "secret", "ford/notes.html": "secret"})
    with serving(ford) as address:
        assert urlsplit(address).hostname == "127.0.0.1"
        for path in ("/", "/rulebook.html?x=1", "/troop-cards.html", "/changes.html"):
            status, html = get(address, path, Host=f"localhost:{urlsplit(address).port}")
            assert (status, "has-errors" in html) == (200, False)
        for path in (
            "/game.yaml",
            "/notes.html",
            "/../secret.html",
            "/assets/%2e%2e/rules.md",
            f"/{tmp_path}/secret.html",
        ):
            status, html = get(address, path)
            assert (status, "secret" in html) == (404, False)
        for host in ("rules.example", "localhost.example", "127.0.0.1.example:80", ""):
            assert get(address, "/", Host=host)[0] == 403


def test_editors_own_files_are_not_saves(rule_set):
    game, stop = rule_set({"rules.md": "Text.\n"}), threading.Event()
    with closing(saves(game, stop)) as watched:
        next(watched)
        write(game, {"tables/troops.csv": "name\n"})
        next(watched)
    with closing(saves(game, stop)) as watched:
        next(watched)
        names = [".rules.md.swp", "rules.md~", "#rules.md#", "4913", "tables/~$a.xlsx", "tables/.~lock.a.ods#"]
        write(game, dict.fromkeys([*names, "tables/9F3A01BC", "a.tmp", ".git/index", "output/site/index.html"], "x"))
        threading.Timer(0.5, stop.set).start()
        assert list(watched) == []


def test_a_port_that_is_taken(rule_set, monkeypatch):
    game = rule_set({"rules.md": "Text.\n"})
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(server, "USUAL_PORT", port := taken.getsockname()[1])
        with serving(game, None) as address:
            assert urlsplit(address).port != port
            assert get(address, "/")[0] == 200
        result = CliRunner().invoke(app, ["serve", str(game), "--port", str(port)])
    assert (result.exit_code, "[port-taken]" in result.stderr) == (1, True)


def test_it_needs_one_folder(tmp_path):
    missing, several = (CliRunner().invoke(app, ["serve", str(its), "--port", "0"]) for its in (tmp_path / "no", GAMES))
    assert (missing.exit_code, "does not exist" in missing.stderr) == (1, True)
    assert (several.exit_code, "several rule sets" in several.stderr) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_it_loads_no_layout_engine_and_ends_cleanly_on_ctrl_c(rule_set):
    # A shell's background job, as CI may be, starts with Ctrl-C ignored.
    start = "import signal; signal.signal(2, signal.default_int_handler); from playaid.cli.main import app; app()"
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-c",
        start,
        "serve",
        rule_set({"rules.md": "Text.\n"}),
        "--port",
        "0",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            said = ""
            while "Ctrl-C" not in said and (line := process.stdout.readline()):
                said += line
            address = re.search(r"http://\S+", said)[0]
            assert "Text." in get(address, "/rulebook.html")[1]
            with closing(HTTPConnection(urlsplit(address).netloc)) as open_tab:
                open_tab.request("GET", "/preview/saves")
                events = open_tab.getresponse()
                assert events.readline()
                process.send_signal(signal.SIGINT)
                said += process.communicate(timeout=30)[0]
                events.close()
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in said, "weasyprint" in said) == (0, False, False)
    assert said.endswith("Stopped.\n")
