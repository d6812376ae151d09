"""What a released playaid made must open, whole, in every later one. These files are never rebuilt."""

import json

import playaid
from support import FORD, SAMPLES


def test_a_format_1_ledger_saved_by_libreoffice():
    ledger = SAMPLES / "released" / "format-1-ford-ledger.xlsx"
    expected = json.loads((SAMPLES / "campaigns" / "ford" / "expected.json").read_text(encoding="utf-8"))
    assert playaid.evaluate_formulas(FORD, expected, fill=ledger) == list(expected.values())
    assert playaid.check_rules(FORD, fill=ledger) == []


def test_the_public_api():
    assert set(playaid.__all__) >= {
        "Built",
        "Diagnostic",
        "PlayaidError",
        "build_documents",
        "check_rules",
        "evaluate_formulas",
    }
