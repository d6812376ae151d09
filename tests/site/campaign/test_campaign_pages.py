"""What `site --fill` publishes, and what it keeps to itself."""

import re

import pytest
from bs4 import BeautifulSoup

import playaid
from league import GAMES, LEAGUE, write_ledger
from playaid.site.publishing import publish_site
from playaid.source.locations import Location
from support import edit, write


@pytest.fixture
def league(tmp_path):
    return write(tmp_path / "league", LEAGUE)


@pytest.fixture
def campaign(league, publish, tmp_path):
    """Publishes these games, and returns the game's folder."""
    return lambda *given, **named: publish(league, fill=write_ledger(tmp_path / "fill", *given, **named)) / "league"


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def said(page, selector):
    return [" ".join(its.get_text(" ").split()) for its in page.select(selector)]


def test_the_page_tells_where_play_stands_and_how_it_came_there(campaign, tmp_path):
    write(tmp_path / "fill", {"values.csv": "club,Ford Street\n"})
    site = campaign()
    page = read(site / "campaign.html")
    assert said(page, "main h2") == [
        "Standings",
        "Points by turn",
        "Points at turn 3",
        "The turns so far",
        "On your phone",
    ]
    assert said(page, ".campaign-state li") == ["Turn 3", "Games played 5", "Club Ford Street"]
    assert said(page, "section > .table tbody tr") == ["Cy 1 9", "Ann 2 3", "Bob 2 3"]
    assert said(page, "details tr")[1:] == ["Turn Ann Bob Cy", "3 3 3 9", "2 3 0 9", "1 3 0 3", "0 0 0 0"]
    assert said(page, ".curves-key li") == ["Cy 9", "Ann 3", "Bob 3"]
    assert said(page, "figcaption") == ["Who leads"]
    assert said(page, "main h3, .deeds li") == [
        "Turn 3",
        "Bob Points 3 pts",
        "Turn 2",
        "Cy Note By a nose Points 3 pts",
        "Cy Points 3 pts Take care: Cy has already won this turn: see 1 .",
        "Turn 1",
        "Ann Ground The moor Points 3 pts",
        "Cy Points 3 pts",
    ]
    assert page.select_one(".deed-warning a")["href"] == "rulebook.html#rule-winning"
    assert [its["href"] for its in page.select("section:first-child .button")] == ["report.html"]
    assert "Points at turn 3" in said(read(site / "report.html"), "main h2, main h3")
    for home, base in ((site, ""), (site.parent, "league/")):
        page = read(home / "index.html")
        assert said(page, ".campaign-news") == ["The campaign · Turn 3 1 Cy 2 Ann 2 Bob Follow the campaign"]
        links = (page.select_one(".campaign-news a"), page.select("#menu .pages a")[1])
        assert [its["href"] for its in links] == [f"{base}campaign.html"] * 2


def test_hidden_columns_and_the_ledgers_place_stay_at_home(league, publish, tmp_path):
    site = publish(league, fill=write_ledger(tmp_path / "jeans-documents"))
    everything = b"".join(path.read_bytes() for path in site.rglob("*") if path.is_file())
    assert b"By a nose" in everything
    assert b"has already won" in (site / ".playaid-cache" / "site.json").read_bytes()
    # The figure as a word, since a hash may hold those digits by chance.
    assert re.findall(rb"A bribe|\b988,?43\d\b|jeans-documents", everything) == []
    (save,) = site.glob("league/downloads/*.json")
    assert playaid.evaluate_formulas(league, ["show(standings)", "games"], fill=save) == playaid.evaluate_formulas(
        league, ["show(standings)", "games"], fill=tmp_path / "jeans-documents"
    )


def test_no_copy_is_offered_if_results_rest_on_a_secret(league, campaign):
    edit(league / "tables" / "games.yaml", "=prize,", '=0 if plot == "A bribe" else prize,')
    site = campaign()
    assert said(read(site / "campaign.html"), "section > .table tbody tr")[0] == "Cy 1 6"
    assert (list(site.glob("downloads/*.json")), read(site / "campaign.html").select("[href*=save]")) == ([], [])


def test_the_tools_are_those_of_the_blank_rules(league, campaign, publish, tmp_path):
    def tools(site):
        loaded = ([its["src"] for its in read(path).select("script")] for path in sorted(site.glob("tools/*.html")))
        return [(site / "tools" / its).read_bytes() for names in loaded for its in names if "/rules-" in its]

    filled, blank = campaign(), publish(league, out=tmp_path / "blank") / "league"
    assert tools(filled) == tools(blank) != []
    for name in ("rulebook.html", "changes.html"):
        assert read(filled / name).main == read(blank / name).main


def test_a_long_journal_fills_pages_whose_addresses_last(campaign):
    def turns_and_notes(site):
        pages = sorted(site.glob("campaign-games-*.html"), key=lambda path: int(path.stem.rpartition("-")[2]))
        return [
            re.findall(r"Turn \d+(?=</h2>)|#\d+", its.read_text(encoding="utf-8").partition('"text"')[2])
            for its in pages
        ]

    games = [(1 + at // 50, "Ann", "", f"#{at}") for at in range(1200)] + [(25, "Bob", "", "#0")] * 200
    pages = turns_and_notes(site := campaign(games))
    assert max(sum(its[0] == "#" for its in page) for page in pages) == 150
    assert sorted(its for page in pages for its in page if its[0] == "#") == sorted(its[3] for its in games)
    assert [its for its in pages[0] if its[0] == "T"] == ["Turn 3", "Turn 2", "Turn 1"]
    front = read(site / "campaign.html")
    assert (len(front.select(".deeds li")), len(front.select(".leaves a"))) == (50, len(pages))
    assert not front.select("#menu [href^=campaign-]")
    index = next(site.glob("assets/search-*")).read_text(encoding="utf-8")
    assert ("#1199" in index, "#17" in index) == (True, False)
    assert turns_and_notes(campaign(games[:400]))[:2] == pages[:2]


def test_rows_out_of_order_go_to_their_own_turn(campaign):
    page = read(campaign([(10, "Ann"), (2, "Bob"), (10, "Cy")]) / "campaign.html")
    assert said(page, "main h3, .deed") == ["Turn 10", "Ann", "Cy", "Turn 2", "Bob"]


def test_a_turn_that_follows_by_itself_is_told_once(league, campaign):
    follows = 'turn: {type: integer, label: New turn, default: "=last((e.turn for e in earlier), default=1)"}'
    edit(league / "tables" / "games.yaml", "turn: {type: integer, min: 1}", follows)
    edit(league / "tables" / "games.yaml", "  points:", "  now: {label: Turn, formula: =turn}\n  points:")
    page = read(campaign([("", "Ann"), (2, "Bob"), ("", "Cy")]) / "campaign.html")
    assert said(page, "main h3, .deeds li")[:4] == ["Turn 2", "Bob Points 3 pts", "Cy Points 3 pts", "Turn 1"]


def test_many_players_get_more_pages_and_the_best_lines(campaign):
    players = [f"P{at}" for at in range(160)]
    site = campaign([(1, its) for its in players[-16:]], players)
    page = read(site / "campaign.html")
    assert said(page, ".curves-key .datum-label") == players[-16:]
    looks = [(its["class"][1:], *map(str, its.select("path"))) for its in page.select(".curves-key .curves-line")]
    assert len({("hollow" in classes, *paths) for classes, *paths in looks}) == 16
    rest = read(site / page.select_one(".leaves a")["href"])
    assert said(page, "section > .table tbody th") + said(rest, "tbody th") == players[-16:] + players[:-16]


def test_a_figure_that_the_rules_show_too_has_the_reports_words(league, campaign):
    write(league, {"tactics.md": "# Tactics\n\n![An example](figures/points.yaml)\n"})
    edit(league / "game.yaml", "text: [rules.md]", "text: [rules.md, tactics.md]")
    assert said(read(campaign() / "campaign.html"), "#figure-points, figcaption") == ["Points at turn 3", "Who leads"]


def test_before_the_first_turn_the_page_says_so(campaign):
    page = read(campaign([], []) / "campaign.html")
    assert "Nothing has been played yet." in said(page, "main p")
    assert page.select(".table, .curves, .deeds, [download]") == []


def test_a_log_without_turns_or_a_workbook_is_published_too(rule_set, publish, tmp_path):
    game = rule_set(
        {
            "game.yaml": "title: Log\ndocuments: {campaign: {kind: sheet, text: [rules.md]}}",
            "rules.md": "# Fighting\n\nOften.\n",
            "tables/battles.yaml": "{blank_rows: 5, key: none, columns: {day: date, victor: text}}",
        }
    )
    fill = write(tmp_path / "fill", {"battles.csv": "day,victor\n2026-03-01,Ann\n2026-03-08,Bob\n"})
    site = publish(game, fill=fill) / "game"
    assert "Often." in said(read(site / "campaign.html"), "main p")
    assert said(read(site / "campaign-2.html"), ".deed") == ["March 8, 2026 · Bob", "March 1, 2026 · Ann"]


def test_a_translation_has_the_campaign_and_the_referee_is_warned_once(league, tmp_path, publish):
    playaid.update_translation(league, "fr")
    edit(league / "translations" / "fr.po", 'msgid "Standings"\nmsgstr ""', 'msgid "Standings"\nmsgstr "Classement"')
    edit(
        league / "translations" / "fr.po",
        '[[winning]]."\nmsgstr ""',
        '[[winning]]."\nmsgstr "{{ winner }} [[winning]]"',
    )
    published = publish_site([Location(league)], tmp_path / "site", fill=write_ledger(tmp_path / "fill", GAMES))
    assert [(its.file, its.line) for its in published.warnings if its.code == "rule-warning"] == [
        ("../fill/games.csv", 5)
    ]
    page = read(tmp_path / "site" / "league" / "fr" / "campaign.html")
    assert said(page, "h1, main h2, .deed-warning")[:2] == ["La campagne", "Classement"]
    assert said(page, ".deed-warning") == ["Attention : Cy 1"]
