"""Whatever people do to a journal, its totals are right, or both the sheet and `check` say that they are not."""

import openpyxl
import pytest

import playaid
from source.ledgers.bridge import in_libreoffice
from support import FORD, SAMPLES


@pytest.fixture(scope="module")
def handled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handled")
    (ledger,) = playaid.build_documents(FORD, folder, only=["ledger"], fill=SAMPLES / "campaigns" / "ford").files
    in_libreoffice("rough_handling.py", ledger, folder)
    return folder


def outcome(path):
    """The gold on the sheet, the gold that `eval` gets from the same file, the banner, and what `check` finds."""
    book = openpyxl.load_workbook(path, data_only=True)
    (exact,) = playaid.evaluate_formulas(FORD, ["[its.gold for its in standings]"], fill=path)
    codes = {found.code for found in playaid.check_rules(FORD, fill=path)} - {"rule-warning"}
    return (
        [book["Standings"][cell].value for cell in ("C6", "C7")],
        list(map(int, exact)),
        book["Journal"]["B2"].value,
        codes,
    )


def test_what_works(handled):
    golds = {}
    for action in ("cut_and_paste", "copy_and_paste", "sort", "sort_whole_rows", "delete_rows", "insert_column"):
        golds[action], exact, banner, codes = outcome(handled / f"{action}.xlsx")
        assert (golds[action], banner or None) == (exact, None), action
        assert codes == ({"not-carried"} if action == "insert_column" else set()), action
    assert golds["cut_and_paste"] == golds["sort"] == [80, -1]
    assert [80, -1] not in (golds["copy_and_paste"], golds["delete_rows"])


def test_an_inserted_row_is_flagged(handled):
    shown, exact, banner, codes = outcome(handled / "insert_row.xlsx")
    assert (shown, exact, codes) == ([80, -1], [60, 19], {"outside-ledger"})
    assert "a row has been inserted, so results may be wrong" in banner
