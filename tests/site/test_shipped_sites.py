"""The shipped games' sites on a phone: their links, their weight, and every screen of their tools with no signal."""

import gzip

from browser import broken_links, served, tab
from support import GAMES
from tool_pages import is_too_wide, screens_of


def tour_offline(page, site, games):
    """The names of the screens that were seen, after one visit to each game."""
    seen = set()
    with served(site) as host:
        for game in games:
            page.goto(f"{host.url}{game}/tools.html")
            page.wait_for_selector("[data-phase=ready]")
        host.lose_signal()
        for path in (path for game in games for path in sorted(site.glob(f"{game}/tools/*.html"))):
            assert page.goto(host.url + path.relative_to(site).as_posix()).ok
            for screen in screens_of(page):
                assert (is_too_wide(page), page.complaints) == (False, []), (path, screen)
                seen.add(screen)
    return seen


def test_the_sample_game_fits_a_phone_holds_its_links_and_works_offline(publish, browser):
    site = publish(GAMES / "the-marsh")
    with tab(browser, phone=True) as page:
        assert broken_links(page, site) == []
        assert tour_offline(page, site, ["the-marsh"]) >= {"unit", "cards", "share", "working", "outcome"}


def test_the_french_games_fit_a_phone_hold_their_links_and_work_offline(publish, browser):
    games = sorted(set(GAMES.iterdir()) - {GAMES / "the-marsh"})
    site = publish(*games, language="fr")
    with tab(browser, phone=True) as page:
        assert broken_links(page, site) == []
        page.goto((site / "index.html").as_uri())
        assert page.locator(".games h2 a").count() == len(games)
        assert tour_offline(page, site, [its.name for its in games]) >= {"orders", "journal", "standings", "share"}


def test_the_largest_games_scripts_and_data_are_under_200_kb_in_all_its_languages(publish):
    scripts = list((publish(GAMES / "an-mil") / "an-mil").rglob("*.js"))
    assert {"en", "assets"} <= {part for path in scripts for part in path.parts}
    assert sum(len(gzip.compress(path.read_bytes())) for path in scripts) < 200_000
