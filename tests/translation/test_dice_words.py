"""What says which dice are rolled is no text to translate, even where it also prints."""

from translators import entries

GAME = {
    "game.yaml": """
        title: Volley
        values: {aimed: yes, usual: misses}
        documents: {rulebook: rulebook}
    """,
    "rules.md": """
        {{ mean(dice("6d6>=3", reroll="failures" if aimed else "ones").unless("d6>=5", reroll=usual)) }}
        {{ usual }} {{ "surely" if aimed else "hardly" }}

        {{ weapons }}
    """,
    "tables/weapons.csv": "name,again,damage\nBow,successes,dav\n",
    "tables/weapons.yaml": """
        columns:
          hits: =mean(dice("2d6>=4", reroll=again).then(damage))
    """,
}


def test_they_are_not_offered(rule_set):
    offered = {entry.msgid for entry in entries(rule_set(GAME), "fr")}
    assert {"Bow", "surely"} <= offered
    assert offered.isdisjoint({"failures", "ones", "misses", "successes", "dav"})
