"""What building a site does to its folder."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from playaid import PlayaidError
from playaid.base.diagnostics import Mistake
from playaid.cli.main import app
from playaid.site import folder, publishing
from playaid.source.locations import Location
from playaid.versions.releases import release_rules
from support import edit, where, write

RULES = {"rules.md": "# Moving {#moving}\n\nFar.\n"}


def contents(site):
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()}


def refused(publish, *sets, **options):
    with pytest.raises(PlayaidError) as raised:
        publish(*sets, **options)
    return raised.value.diagnostics


def test_stale_files_go_and_the_users_stay(rule_set, publish, tmp_path):
    game, other = rule_set(RULES), write(tmp_path / "other", {"game.yaml": "title: Other", **RULES})
    site = publish(game, other)
    own = {"CNAME": b"club", "game/assets/photo.png": b"ours", "other/rulebook.html": b"edited"}
    write(site, own)
    edit(game / "rules.md", "Far.", "Near.")
    publish(game)
    assert contents(site) == contents(publish(game, out=tmp_path / "fresh")) | own
    assert not (site / "other" / "assets").exists()


def test_nothing_is_made_again_unless_something_has_changed(rule_set, publish, monkeypatch):
    made, read_game = [], publishing.read_game
    monkeypatch.setattr(publishing, "read_game", lambda *given: made.append(1) or read_game(*given))

    def is_made(**options):
        made.clear()
        publish(game, **options)
        return bool(made)

    site = publish(game := rule_set({**RULES, "amendments/dark/game.yaml": "title: Dark\nkind: optional\n"}))
    assert not is_made()
    edit(game / "rules.md", "Far.", "Near.")
    assert [is_made(), is_made()] == [True, False]
    (site / "game" / "rulebook.html").unlink()
    assert [is_made(), is_made()] == [True, False]
    assert [is_made(amendments=["dark"]), is_made(amendments=["dark"]), is_made()] == [True, False, True]


def test_warnings_are_told_again_when_nothing_has_changed(rule_set, publish, tmp_path):
    game = rule_set({"rules.md": "# Moving\n\n![Map](lost.png)\n"})
    first, again = (publishing.publish_site([Location(game)], tmp_path / "site").warnings for _ in range(2))
    assert first == again != ()


@pytest.mark.parametrize(("is_built", "cause"), [(False, "was not made by playaid"), (True, "has been changed")])
def test_a_users_page_is_never_overwritten(rule_set, publish, tmp_path, is_built, cause):
    game = rule_set(RULES)
    site = write(publish(game) if is_built else tmp_path / "site", {"index.html": "Our club"})
    before = contents(site)
    edit(game / "rules.md", "Far.", "Near.")
    (found,) = refused(publish, game)
    assert (found.code, cause in found.message) == ("in-the-way", True)
    assert contents(site) == before


def test_line_ends_changed_by_git_are_not_an_edit(rule_set, publish):
    page = publish(game := rule_set(RULES)) / "game" / "rulebook.html"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    edit(game / "rules.md", "Far.", "Near.")
    publish(game)
    assert b"Near." in page.read_bytes()


def test_the_record_reaches_nothing_outside_the_folder(rule_set, publish, tmp_path):
    site = publish(game := rule_set(RULES))
    shutil.copy(site / "index.html", outside := tmp_path / "outside.html")
    record = json.loads((site / folder.RECORD).read_bytes())
    record |= dict.fromkeys(["../outside.html", str(outside), "\0"], record["index.html"])
    (site / folder.RECORD).write_text(json.dumps(record))
    publish(game)
    assert outside.exists()
    (site / folder.RECORD).write_text("[1")
    publish(game)
    assert "index.html" in json.loads((site / folder.RECORD).read_bytes())


@pytest.mark.parametrize("then", ["Nearer.", "Near."])
def test_a_run_that_is_cut_short_leaves_whole_pages_and_is_finished_by_the_next(
    rule_set, publish, monkeypatch, tmp_path, then
):
    site = publish(game := rule_set(RULES))
    edit(game / "rules.md", "Far.", "Near.")

    def full_disk(path, data, write=folder.write_whole):
        if path.name == "rulebook.html":
            raise Mistake("unwritable-file", "The disk is full.", "")
        write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(folder, "write_whole", full_disk)
        assert [found.code for found in refused(publish, game)] == ["unwritable-file"]
    assert len(list(site.glob("game/assets/search-*"))) == 2  # the old page's, and the new ones'
    edit(game / "rules.md", "Near.", then)
    assert contents(publish(game)) == contents(publish(game, out=tmp_path / "fresh"))


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"rules.md": "Text.\n\n{{ nothing }}\n"}, ("unknown-name", "rules.md:3")),
        ({"theme/site/footer.html": "{{ nothing }}"}, ("broken-template", "theme/site/footer.html:1")),
        ({"translations/fr.po": "msgid 'odd\n"}, ("bad-po", "translations/fr.po:1")),
    ],
)
def test_an_error_in_one_game_leaves_the_whole_site_as_it_was(rule_set, publish, tmp_path, files, expected):
    game, other = rule_set(RULES), write(tmp_path / "other", {"game.yaml": "title: Other", **RULES})
    before = contents(site := publish(other, game))
    write(game, files)
    edit(other / "rules.md", "Far.", "Near.")
    assert set(where(refused(publish, other, game))) == {expected}
    assert contents(site) == before


def test_a_changed_release_is_named(rule_set, publish):
    release_rules(game := rule_set({"game.yaml": "title: Test\nversion: '1'\n", **RULES}))
    edit(game / "releases" / "1" / "rules.md", "Far.", "Near.")
    (found,) = refused(publish, game)
    assert (found.code, found.file.startswith("releases/1")) == ("changed-release", True)


def test_a_releases_site_knows_no_later_version(rule_set, publish):
    for version in "123":
        release_rules(game := rule_set({"game.yaml": f"title: Test\nversion: '{version}'\n", **RULES}))
    changes = (publish(f"{game}@2") / "game@2" / "changes.html").read_text(encoding="utf-8")
    assert [f'id="version-{version}"' in changes for version in "123"] == [True, True, False]


def test_an_option_can_be_applied(ford, publish):
    site = publish(ford, amendments=["night-fighting"]) / "ford"
    assert "dark" in (site / "quick-reference.html").read_text(encoding="utf-8")
    assert "The rules on this site include it." in (site / "changes.html").read_text(encoding="utf-8")


def test_the_site_does_not_go_in_among_the_source_or_mix_two_games(rule_set, publish, tmp_path):
    game, twin = rule_set(RULES), write(tmp_path / "elsewhere" / "Game", {"game.yaml": "title: Twin", **RULES})
    for sets, out in (([game], game), ([game], game.parent), ([game, twin], tmp_path / "site")):
        assert [found.code for found in refused(publish, *sets, out=out)] == ["in-the-way"]


def test_the_command_says_what_is_wrong(tmp_path):
    result = CliRunner().invoke(app, ["site", str(tmp_path / "nowhere"), "--out", str(tmp_path / "site")])
    assert (result.exit_code, "This folder does not exist" in result.stderr) == (1, True)
    assert not (tmp_path / "site").exists()
