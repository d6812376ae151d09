"""What a released playaid made must open, whole, in every later one. These files are never rebuilt."""

import json

import playaid
from support import FORD, SAMPLES, content_of

FORD_FINGERPRINTS = {
    "rulebook": "b217da2a",
    "quick-reference": "f040eb88",
    "troop-cards": "f9bfbf17",
    "tracker": "aa1be447",
    "ledger": "67e982c5",
    "report": "c51fda3d",
}
EVERY_BLOCK = {
    "a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><rect width="80" height="40"/></svg>',
    "tables/troops.csv": 'name,cost,rule,notes\nPikes,5,"Steady\nSlow","Two **ranks**\nNo shield"\nBows,4,,\n',
    "tables/troops.yaml": "columns: {name: text, cost: {type: number, unit: pts}, rule: text, notes: prose}",
    "calculators/hit.yaml": "inputs: {a: integer, b: integer}\noutputs: {total: =a + b}",
    "rules.md": """
        # Moving {#move .new-page}

        ![The ford](a.svg)

        Pay ![](a.svg){W} to wade, as [[move]] says,
        or *swim*.

        | Ground | Cost | Result |
        |--------|-----:|--------|
        | Wood   | 2    | <<     |
        | Road<br>Path | 1 | >>  |

        ## Fighting

        {{ troops }}

        {{ grid(hit, a=[1, 2], b=[3, 4]) }}

        !!! example
            A roll of {{ hit(a=1, b=2).total }} hits.

        3. Aim.
           - Shoot.
        4. Reload.
        """,
}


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


# Clubs compare these on paper. They are what the first release printed.
def test_fords_fingerprints():
    assert {name: content_of(FORD, name).fingerprint for name in FORD_FINGERPRINTS} == FORD_FINGERPRINTS


def test_the_fingerprint_of_each_kind_of_block(rule_set):
    assert content_of(rule_set(EVERY_BLOCK)).fingerprint == "5c27a7c3"
