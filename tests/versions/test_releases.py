import json
import shutil
import unicodedata
from pathlib import Path

import pytest

import playaid
from playaid.source import releases
from playaid.source.locations import Location
from playaid.versions import releases as releasing
from playaid.versions.releases import release_rules
from support import SAMPLES, edit, where, write

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">\n<rect width="9" height="9"/>\n</svg>\n'


def stored(folder):
    files = (path for path in (folder / "releases").rglob("*") if path.is_file())
    return {path.relative_to(folder / "releases").as_posix(): path.read_bytes() for path in files}


def refusal(folder):
    with pytest.raises(playaid.PlayaidError) as raised:
        release_rules(folder)
    return raised.value.diagnostics


@pytest.fixture
def game(rule_set):
    files = {
        "game.yaml": 'title: Test\nversion: "1.0"\nvalues: {reach: 3}\n',
        "rules.md": "# Reach\n\nIt is {{ reach }}.\n\n![A map](art/map.svg)\n",
        "art/map.svg": SVG,
        "tables/units.csv": "id,cost\nspear,5\n",
    }
    return rule_set(files)


def test_a_release_keeps_its_rules_while_the_folder_moves_on(ford):
    assert release_rules(ford).folder == ford / "releases" / "1.0"
    edit(ford / "game.yaml", "army_points: 100", "army_points: 120")
    shutil.rmtree(ford / "amendments")
    assert playaid.evaluate_formulas(f"{ford}@1.0", ["army_points", 'troops["spear"].cost']) == ["100", "6"]
    assert playaid.evaluate_formulas(f"{ford}@1.0", ["army_points"], amendments=["night-fighting"]) == ["80"]
    assert playaid.evaluate_formulas(ford, ["army_points"]) == ["120"]


def test_a_release_may_be_typed_as_a_folder_is(ford):
    playaid.release_rules(ford)
    assert playaid.evaluate_formulas(f"{ford}@1.0/", ["army_points"]) == ["100"]


def test_a_release_builds_the_bytes_that_its_source_built(game, tmp_path):
    release_rules(game)
    (own,), (released,) = (
        playaid.build_documents(its, tmp_path / str(at)).files for at, its in enumerate([game, f"{game}@1.0"])
    )
    assert released.parent.name == "game@1.0"
    assert released.read_bytes() == own.read_bytes()


def test_only_source_is_stored_and_always_as_the_same_bytes(game, tmp_path):
    clean = shutil.copytree(game, tmp_path / "clean")
    litter = [
        "output/game/card.png",
        ".git/notes.md",
        "~$rules.md",
        "tables/.~lock.units.csv#",
        "rules.md~",
        "Thumbs.db",
    ]
    litter += ["rulebook.pdf", "ledger.xlsx", "campaign/journal.csv", "site/index.html", "releases/0.9/game.yaml"]
    write(game, dict.fromkeys(litter, "x"))
    (game / "art" / "again").symlink_to(game, target_is_directory=True)
    release_rules(game), release_rules(clean)
    shutil.rmtree(game / "releases" / "0.9")
    assert stored(game) == stored(clean)
    assert set(stored(game)) == {
        f"1.0/{name}" for name in ("game.yaml", "rules.md", "art/map.svg", "tables/units.csv", "release.json")
    }


def test_the_same_content_again_is_harmless_and_other_content_is_refused(game, run):
    assert "Released" in run("release", game).stdout
    before = stored(game)
    again = run("release", game)
    assert (again.exit_code, "already released" in again.stdout) == (0, True)
    edit(game / "tables" / "units.csv", "5", "6")
    refused = run("release", game)
    assert refused.exit_code == 1
    assert "`tables/units.csv` is different. [used-version]" in refused.stderr
    assert stored(game) == before


def test_accents_decomposed_by_macos_change_nothing(game):
    edit(game / "game.yaml", '"1.0"', "été")
    (game / "art" / "map.svg").rename(game / "art" / "gué.svg")
    edit(game / "rules.md", "map.svg", "gué.svg")
    release_rules(game)
    for path in sorted(game.rglob("*é*"), reverse=True):
        path.rename(path.with_name(unicodedata.normalize("NFD", path.name)))
    assert releases.released_versions(Location(game).working_folder) == ["été"]
    assert playaid.check_rules(f"{game}@été") == []
    assert not release_rules(game).is_new


def test_line_ends_converted_by_git_change_nothing(game):
    release_rules(game)
    for path in (path for path in game.rglob("*") if path.is_file()):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert playaid.evaluate_formulas(f"{game}@1.0", ["reach"]) == ["3"]
    assert not release_rules(game).is_new


@pytest.mark.parametrize(
    ("spoil", "code", "said"),
    [
        (lambda it: edit(it / "tables" / "units.csv", "5", "6"), "changed-release", "`tables/units.csv` is different"),
        (lambda it: (it / "art" / "map.svg").unlink(), "changed-release", "`art/map.svg` is gone"),
        (lambda it: write(it, {"more.md": "# More"}), "changed-release", "`more.md` is new"),
        (lambda it: (it / "release.json").unlink(), "changed-release", "no `release.json`"),
        (lambda it: write(it, {"release.json": "<<<<<<< HEAD"}), "changed-release", "damaged"),
        (lambda it: write(it, {"release.json": '{"format": 2}'}), "newer-release", "format 2"),
        (lambda it: edit(it / "release.json", '"1.0"', '"0.9"'), "changed-release", "holds the release `0.9`"),
    ],
)
def test_a_release_that_was_touched_is_refused(game, spoil, code, said):
    spoil(release_rules(game).folder)
    for (found,) in (playaid.check_rules(f"{game}@1.0"), refusal(game)):
        assert found.code == code
        assert said in found.message


def test_what_a_file_manager_leaves_in_a_release_does_no_harm(game):
    write(release_rules(game).folder, {".DS_Store": "x", "Thumbs.db": "x", "~$rules.md": "x"})
    assert playaid.evaluate_formulas(f"{game}@1.0", ["reach"]) == ["3"]


def test_rules_with_errors_are_not_released(game):
    edit(game / "rules.md", "{{ reach }}", "{{ raech }}")
    assert where(refusal(game)) == [("unknown-name", "rules.md:3")]
    assert not (game / "releases").exists()


def test_a_picture_that_a_release_would_lose_stops_it(game):
    (game / "art").rename(game / "output")
    edit(game / "rules.md", "art/", "output/")
    assert ("missing-picture", "rules.md:5") in where(refusal(game))
    assert not (game / "releases").exists()


def test_a_full_disk_leaves_nothing_behind(game, monkeypatch):
    def fail_late(path, data, write_file=releasing._write):
        if path.name == "release.json":
            raise OSError(28, "No space left on device")
        write_file(path, data)

    monkeypatch.setattr(releasing, "_write", fail_late)
    assert "unwritable-file" in [found.code for found in refusal(game)]
    assert not (game / "releases").exists()


@pytest.mark.parametrize(
    ("version", "name"),
    [
        ("V (projet)", "V (projet)"),
        ("../../2", "%2E.%2F..%2F2"),
        ("2: été?", "2%3A été%3F"),
        ("nul", "%6Eul"),
        ("3.", "3%2E"),
        ("a@b 50%", "a@b 50%25"),
    ],
)
def test_any_version_names_a_folder_that_windows_accepts(game, version, name):
    edit(game / "game.yaml", '"1.0"', json.dumps(version))
    assert release_rules(game).folder == game / "releases" / name
    assert releases.released_versions(Location(game).working_folder) == [version]
    assert Location.parse(f"{game}@{version}").name == f"game@{name}"
    assert playaid.evaluate_formulas(f"{game}@{version}", ["reach"]) == ["3"]


@pytest.mark.parametrize("line", ["", "version: Base", f"version: {'x' * 300}"])
def test_versions_that_cannot_be_released(game, line):
    edit(game / "game.yaml", 'version: "1.0"', line)
    assert "bad-version" in [found.code for found in refusal(game)]


def test_versions_that_differ_by_case_would_share_a_folder_on_windows(game):
    edit(game / "game.yaml", '"1.0"', "1a")
    release_rules(game)
    edit(game / "game.yaml", "1a", "1A")
    assert "used-version" in [found.code for found in refusal(game)]


def test_a_missing_release_lists_those_there_are(game, run):
    assert "It has none yet" in run("check", f"{game}@1.0").stdout
    for old, new in (("1.0", "1.10"), ("1.10", "1.9"), ("1.9", "2")):
        edit(game / "game.yaml", f'"{old}"', f'"{new}"')
        release_rules(game)
    result = run("diff", f"{game}@{'3' * 400}", game)
    assert result.exit_code == 1
    assert "Its releases are: 1.9, 1.10, 2." in result.stderr


def test_messages_name_the_files_of_the_release(game, run):
    edit(game / "rules.md", "It is", "2 + 2 = 5. It is")
    release_rules(game)
    assert f"{Path(game, 'releases', '1.0', 'rules.md')}:3: warning" in run("check", f"{game}@1.0").stdout


def test_too_many_files_are_refused(game, monkeypatch):
    monkeypatch.setattr(releases, "MAX_FILES", 3)
    assert "limit" in [found.code for found in refusal(game)]


def test_a_format_1_release_opens_for_ever():
    game = SAMPLES / "released" / "format-1-releases"
    assert releases.released_versions(Location(game).working_folder) == ["1.0", "2/3 summer"]
    asked = ["reach", 'units["archer"].cost', 'units["archer"].name']
    assert playaid.evaluate_formulas(f"{game}@1.0", asked) == ["3", "4", "Archers à pied"]
    assert playaid.evaluate_formulas(f"{game}@2/3 summer", asked) == ["3", "9/2", "Archers à pied"]
    assert playaid.check_rules(f"{game}@1.0") == playaid.check_rules(f"{game}@2/3 summer") == []


def test_a_trial_comes_before_the_version_that_it_leads_to(tmp_path):
    versions = ["1 bêta", "1", "1.9", "1.10-rc2", "1.10-rc10", "1.10", "2 (draft)", "2", "2 contest", "2.1"]
    for version in versions:
        (tmp_path / "releases" / version).mkdir(parents=True)
    assert releases.released_versions(Location(tmp_path).working_folder) == versions
