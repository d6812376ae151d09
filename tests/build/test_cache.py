"""Only what has changed is built again, and the result is that of a cold build."""

import random
import re
import shutil

import pytest

from playaid.build import workers
from playaid.build.builder import Order, build_all
from playaid.source.locations import Location
from support import edit, pdf_text, write

QUICK = ("quick-reference", "troop-cards", "tracker")


def run(folder, out, **options):
    [outcome] = build_all([Order(Location(folder), out / "ford", **options)], jobs=1)
    assert not outcome.findings.has_errors
    return outcome


def rebuilt(folder, out, **options):
    return {path.stem for path in run(folder, out, **options).written}


def contents(out):
    return {path.relative_to(out): path.read_bytes() for path in (out / "ford").rglob("*.*")}


def test_each_edit_rebuilds_the_documents_that_it_changes(ford, tmp_path, monkeypatch):
    out = tmp_path / "out"
    everything = rebuilt(ford, out)
    assert len(everything) == 6
    with monkeypatch.context() as patch:
        patch.delattr(workers, "Editions")  # with no byte changed, nothing is even read
        assert rebuilt(ford, out) == set()
        assert len(run(ford, out).files) == 6
    edit(ford / "game.yaml", "values:", "# A comment moves every line.\nvalues:")
    rules = (ford / "rules.md").read_text(encoding="utf-8")
    write(ford, {"rules.md": re.sub(r"(?m)^([A-Z][a-z]+ [a-z]+) ", r"\1\n", rules)})
    assert (ford / "rules.md").read_text(encoding="utf-8") != rules
    assert rebuilt(ford, out) == set()
    write(ford, {"rules.md": rules + "\nOne more sentence.\n"})
    assert rebuilt(ford, out) == {"rulebook"}
    assert rebuilt(ford, out, booklet=True) == {"rulebook"}
    (out / "ford" / "report.pdf").unlink()
    (out / "ford" / "troop-cards.pdf").write_bytes(b"damaged")
    assert rebuilt(ford, out, booklet=True) == {"report", "troop-cards"}
    assert rebuilt(ford, out, only=QUICK, force=True) == set(QUICK)


def edits(chance):
    """Each changes the source, or returns other options."""

    def change(name, pattern, new):
        def apply(folder):
            text, count = re.subn(pattern, new, (folder / name).read_text(encoding="utf-8"), count=1)
            assert count
            (folder / name).write_text(text, encoding="utf-8")

        return apply

    number = chance.randint(5, 14)
    return [
        change("tables/troops.csv", r"Knights,3,\d+", f"Knights,3,{number}"),
        change("tables/troops.csv", r"Steady", "Steady now"),
        change("tables/troops.yaml", r"label: Troop\w*", f"label: Troop{number}"),
        change("tables/troops.yaml", r"unit: pts[^}]*", f"unit: pts, help: At most {number}"),
        change("game.yaml", r'version: ".*"', f'version: "1.{number}"'),
        change("game.yaml", r"title: .*", f"title: The Ford {number}"),
        change("game.yaml", r"(theme: .*\n)?values:", f'theme: {{accent: "#2040{number:02}"}}\nvalues:'),
        change("game.yaml", r"values:", "\nvalues:"),
        change("game.yaml", r"body: notes(, png: \w+)?", f"body: notes, png: {chance.choice(['yes', 'no'])}"),
        change("sheet.md", r"\Z", f"\nRoll {number} times.\n"),
        change("rules.md", r"\A", f"# Chapter {chance.random()}\n\n"),
        change("amendments/spear-cost/tables/troops.csv", r"\d+", str(number)),
        lambda folder: write(folder, {"theme/extra.css": f"td {{ color: #0000{number:02} }}"}) and None,
        lambda folder: {"paper": chance.choice(["a4", "letter"])},
        lambda folder: {"economy": chance.random() < 0.5},
        lambda folder: {"amendments": chance.choice([(), ("night-fighting",)])},
    ]


@pytest.mark.parametrize("seed", range(2))
def test_after_random_edits_the_cached_build_equals_a_cold_one(ford, tmp_path, seed):
    chance, options = random.Random(seed), {"only": QUICK}
    run(ford, tmp_path / "cached", **options)
    for step, kind in enumerate(chance.sample(range(seed, 16, 2), 8)):
        options |= edits(chance)[kind](ford) or {}
        cached, cold = (run(ford, tmp_path / name, **options) for name in ("cached", f"cold-{step}"))
        assert contents(tmp_path / "cached") == contents(tmp_path / f"cold-{step}"), kind
        assert list(cached.findings) == list(cold.findings)


def test_warnings_are_told_again_at_their_present_lines(rule_set, tmp_path):
    folder = rule_set({"rules.md": "![Map](gone.png)"})
    first, second = (list(run(folder, tmp_path).findings) for _ in range(2))
    assert [its.line for its in first] == [1]
    assert second == first
    rule_set({"rules.md": b"\n\n![Map](gone.png)"})
    assert [its.line for its in run(folder, tmp_path).findings] == [3]


@pytest.mark.parametrize("text", ["", "[]", '{"documents": {"rulebook": 1}}', '{"documents": {}, "build": {"a": 1}}'])
def test_a_damaged_manifest_only_costs_a_build(rule_set, tmp_path, text):
    folder = rule_set({"rules.md": "Words."})
    run(folder, tmp_path)
    (tmp_path / ".playaid-cache" / "ford.json").write_text(text)
    assert rebuilt(folder, tmp_path) == {"rulebook"}


def test_another_folders_document_is_copied_only_if_it_is_up_to_date(rule_set, tmp_path, monkeypatch):
    folder, first = rule_set({"rules.md": "Old words."}), (tmp_path / "a" / "ford",)
    run(folder, tmp_path / "a")
    with monkeypatch.context() as patch:
        patch.delattr("playaid.render.html.books.print_pdf")
        run(folder, tmp_path / "b", reuse=first)
    assert contents(tmp_path / "b") == contents(tmp_path / "a")
    shutil.rmtree(tmp_path / "b")
    rule_set({"rules.md": "New words."})
    assert "New words" in pdf_text(run(folder, tmp_path / "b", reuse=first).files[0])
