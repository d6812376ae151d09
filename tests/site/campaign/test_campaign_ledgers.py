"""The ledger behind a site: its options, its mistakes, several of them, and building again."""

import openpyxl
import pytest
from typer.testing import CliRunner

import playaid
from league import GAMES, LEAGUE, write_ledger
from playaid.build.editions import Editions
from playaid.cli.main import app
from playaid.site import publishing
from playaid.source.locations import Location
from spreadsheets import Book, type_entries
from support import pdf_text, where, write


@pytest.fixture
def league(tmp_path):
    return write(tmp_path / "games" / "league", LEAGUE)


@pytest.fixture
def fill(tmp_path):
    return write_ledger(tmp_path / "fill")


@pytest.fixture
def site(publish, tmp_path):
    """The command, without downloads."""
    return lambda *given: CliRunner().invoke(app, ["site", *map(str, given), "--out", str(tmp_path / "site")])


def everything(folder):
    return b"".join(path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file())


def test_a_workbook_brings_its_options_and_is_not_itself_published(league, fill, tmp_path):
    (blank,) = playaid.build_documents(league, tmp_path / "built", only="ledger", amendments="rich").files
    type_entries(book := Book(blank), Editions(Location(league), ["rich"], fill).main)
    saved = openpyxl.load_workbook(book.save())
    saved.create_sheet("Traitors")["A1"] = "Bob will turn"
    saved.save(ledger := tmp_path / "ours.xlsx")
    game = tmp_path / "site" / "league"

    built = playaid.build_site(league, tmp_path / "site", fill=ledger)
    assert {its.code for its in built.warnings} == {"remembered-option", "rule-warning", "not-carried"}
    assert "Cy 1 30" in pdf_text(game / "downloads" / "report.pdf")
    assert "Rich prizes" in (game / "campaign.html").read_text(encoding="utf-8")
    assert playaid.evaluate_formulas(league, ["prize", "len(games)"], fill=game / "downloads" / "ledger.xlsx") == [
        "10",
        "0",
    ]
    assert [its for its in (b"Traitors", b"Bob will turn", b"ours.xlsx") if its in everything(game.parent)] == []

    assert [its.code for its in playaid.build_site(league, tmp_path / "site").warnings] == ["campaign-removed"]
    assert "Cy" not in pdf_text(game / "downloads" / "report.pdf")
    assert [its for its in (b"campaign.html", b"By a nose") if its in everything(game.parent)] == []
    assert playaid.build_site(league, tmp_path / "site").warnings == ()


def test_an_option_that_the_ledger_remembers_can_be_dropped(league, fill, publish, site, tmp_path):
    (save,) = publish(league, fill=fill, amendments=["rich"], out=tmp_path / "first").glob("league/downloads/*.json")
    for options, points in (([], 30), (["--without", "rich"], 9)):
        assert site(league, "--fill", save, *options).exit_code == 0
        assert f"<b>{points}</b>" in (tmp_path / "site" / "league" / "campaign.html").read_text(encoding="utf-8")


def test_a_wrong_row_stops_the_site_unless_its_loss_is_accepted(league, fill, site, tmp_path):
    assert site(league, "--fill", fill).exit_code == 0
    before = everything(tmp_path / "site")
    write_ledger(fill, [*GAMES, (4, "Zedekiah", "", "Misspelt"), (4, "Ann", "", "Counted")])
    stopped = site(league, "--fill", fill)
    assert (stopped.exit_code, "games.csv:7: error" in stopped.stderr) == (1, True)
    assert everything(tmp_path / "site") == before
    accepted = site(league, "--fill", fill, "--accept-loss")
    assert (accepted.exit_code, "games.csv:7: warning: This row is left out" in accepted.stderr) == (0, True)
    assert [its in everything(tmp_path / "site") for its in (b"Counted", b"Misspelt", b"Zedekiah")] == [
        True,
        False,
        False,
    ]


def test_the_site_is_made_again_only_when_the_ledger_has_changed(league, fill, publish, monkeypatch, tmp_path):
    made, read_game = [], publishing.read_game
    monkeypatch.setattr(publishing, "read_game", lambda *given: made.append(1) or read_game(*given))

    def warnings():
        return where(publishing.publish_site([Location(league)], tmp_path / "site", fill=fill).warnings)

    assert (warnings(), warnings(), len(made)) == (*[[("rule-warning", "../../fill/games.csv:5")]] * 2, 1)
    write_ledger(fill, GAMES[:2])
    assert (warnings(), len(made)) == ([], 2)


def test_among_several_games_each_ledger_says_whose_it_is(league, fill, site, tmp_path):
    write(league.parent / "other", {"game.yaml": "title: Other", "rules.md": "# Moving\n\nFar.\n"})
    for options, message in (
        ([fill], f'as in --fill "league={fill}"'),
        ([f"leage={fill}"], "Did you mean `league`?"),
        ([f"league={fill}", "--fill", fill], "Give each game one ledger"),
        ([f"league={fill}", "--fill", f"League={fill}"], "Give each game one ledger"),
        (["league=nowhere"], "There is no such file or folder."),
    ):
        refused = site(league.parent, "--fill", *options)
        assert (refused.exit_code != 0, message in refused.stderr) == (True, True), refused.stderr
    assert not (tmp_path / "site").exists()
    assert site(league.parent, "--fill", f"League={fill}").exit_code == 0
    assert [path.parent.name for path in (tmp_path / "site").glob("*/campaign.html")] == ["league"]
    assert playaid.build_site(league.parent, tmp_path / "api", fill={"league": str(fill)}).files
    assert (tmp_path / "api" / "league" / "campaign.html").is_file()


def test_a_ledger_that_would_be_copied_with_the_site_is_pointed_out(league, site, tmp_path):
    inside = write_ledger(tmp_path / "site" / "a=b")
    assert ["[ledger-in-site]" in site(league, "--fill", inside).stderr for _ in range(2)] == [True, True]
