"""The public names, used in the order of a game's life."""

import subprocess
import sys

import playaid
from support import edit, pdf_text, write

PROMISED = """
    Built Diagnostic Differences PlayaidError build_documents build_site check_rules diff_rules evaluate_formulas
    import_files new_rule_set release_rules update_translation
"""


def test_the_public_names_are_the_promised_ones():
    assert sorted(playaid.__all__) == PROMISED.split()


def test_from_a_starter_to_a_second_version(tmp_path):
    game = tmp_path / "game"
    assert game / "game.yaml" in playaid.new_rule_set(game).files
    write(tmp_path, {"ships.csv": "name;cost\nCog;4,5\n"})
    assert game / "tables" / "ships.csv" in playaid.import_files([tmp_path / "ships.csv"], game).files
    [release] = playaid.release_rules(game).files
    edit(game / "tables" / "ships.csv", "4.5", "6")
    found = playaid.diff_rules(f"{game}@{release.name}", game, tmp_path / "errata")
    assert found.changes == ({"what": "cell", "id": "ships.Cog.cost", "old": "9/2", "new": "6", "computed": False},)
    assert "Cog" in pdf_text(found.files[0])
    [translation] = playaid.update_translation(game, "de").files
    assert 'msgid "Cog"' in translation.read_text(encoding="utf-8")
    translation.unlink()
    assert playaid.build_site(game, tmp_path / "site").files == (tmp_path / "site" / "index.html",)
    assert (tmp_path / "site" / "game" / "rulebook.html").is_file()


def test_checking_loads_no_library_that_it_does_not_need(rule_set):
    """One import in the wrong place would slow every command."""
    program = "import sys, playaid; playaid.check_rules(sys.argv[1]); print(*sys.modules)"
    folder = rule_set({"rules.md": "# Moving\n\n{{ troops }}", "tables/troops.csv": "name,cost\nPikes,5"})
    loaded = subprocess.check_output([sys.executable, "-c", program, folder], text=True).split()
    assert "markdown_it" in loaded
    assert not {"openpyxl", "xlsxwriter", "ironcalc", "typst", "weasyprint", "reportlab", "pypdf", "jinja2"} & {*loaded}
