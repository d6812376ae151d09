"""Footnotes, merged cells and pictures' settings in another language."""

import pytest

import playaid
from playaid.content.model import Figure, PrintedTable, Tag, parts_in, plain
from support import content_of
from translators import disguised, entries, translate

GAME = {
    "game.yaml": "title: Le gué\nlanguage: fr\n",
    "rules.md": """
        # Rivières[^crue] {#rivers .keep}

        ![Le gué](a.svg){width=50% .wide}

        ![Un pont](a.svg){.left width=20mm} On passe[^crue] avec ![](a.svg){width=4pt} ou ![](a.svg){width=5pt}.

        | Arme   | Portée | <<   |
        | ^^     | Près   | Loin |
        |--------|--------|------|
        | Fronde | 4+[^2] | <<   |

        {{ arms }}

        [^crue]: Sauf à {{ 2 + 1 }} pieds, voir [[rivers]].

            Ni la nuit.
        [^2]: Par beau temps.
        """,
    "tables/arms.csv": 'name,far,rule\nArc,5,"Rapide\nLéger"\n',
    "tables/arms.yaml": "columns:\n  name: text\n  far: {under: Distance}\n  rule: prose\n",
    "a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>',
}
SENTENCE = "![Un pont](a.svg) On passe[^crue] avec ![](a.svg) ou ![](a.svg)."


def layout(book):
    def one(part):
        match part:
            case Figure():
                return part.width, part.share, part.placing, part.is_inline
            case PrintedTable():
                return [its.spans for its in part.lines], [(bool(its.over), its.span) for its in part.columns]
            case Tag("footnote" | "div"):
                return part.name, part.role
        return getattr(part, "paging", None)

    return list(filter(None, map(one, parts_in(book.body))))


def test_translators_get_words_and_no_settings(rule_set):
    units = {entry.msgid: entry.comment for entry in entries(rule_set(GAME))}
    assert {"Le gué", "Rivières[^crue]", SENTENCE, "Portée", "Distance", "Rapide Léger"} < set(units)
    assert "Footnote [^crue]" in units["Sauf à {{ 2 + 1 }} pieds, voir [[rivers]].<br>Ni la nuit."]
    assert not [text for text in units if any(sign in text for sign in ("width", "<<", "^^", "4+"))]


def test_all_is_translated_and_laid_out_as_before(rule_set):
    folder = translate(rule_set(GAME), {}, rest=disguised)
    assert playaid.check_rules(folder, language="en") == []
    book = content_of(folder, language="en")
    assert layout(book) == layout(content_of(folder))
    assert len(layout(book)) == 11
    assert not [letter for letter in plain(book.body) if letter.isascii() and letter.isalpha() and letter not in "Name"]


@pytest.mark.parametrize("mark", ["", "[^flood]"])
def test_a_translation_must_keep_its_marks(rule_set, mark):
    folder = translate(rule_set(GAME), {SENTENCE: SENTENCE.replace("[^crue]", mark)}, rest=str)
    (found,) = playaid.check_rules(folder, language="en")
    assert (found.code, found.message) == ("bad-translation", "This translation lacks `[^crue]`.")


def test_footnotes_translated_for_the_first_release_still_print(rule_set):
    po = 'msgid "On passe.<sup>1</sup>"\nmsgstr "Cross.<sup>1</sup>"\n\n'
    po += 'msgid "<sup>1</sup> À gué."\nmsgstr "<sup>1</sup> Wade."'
    files = {"game.yaml": GAME["game.yaml"], "rules.md": "On passe.[^1]\n\n[^1]: À gué.", "translations/en.po": po}
    (paragraph,) = content_of(rule_set(files), language="en").body
    assert [(getattr(its, "name", ""), plain([its])) for its in paragraph.children] == [
        ("", "Cross."),
        ("footnote", "Wade."),
    ]
