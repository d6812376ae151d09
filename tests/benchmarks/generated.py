"""Rule sets of any length, shaped like the shipped ones: prose, values, references, lists, boxes and tables."""

import random
import re
from dataclasses import dataclass

import polib

from playaid import update_translation

_WORDS = """
    the a of to and in each any its when if must may unit troop general enemy flank rear front terrain river hill wood
    move charge recoil shoot rally pursue retire deploy support contact distance command morale victory casualties
    formation cavalry infantry artillery skirmishers reinforcements immediately before after during otherwise
""".split()  # noqa: SIM905
_RULES_IN_A_CHAPTER = 12
_RULES_ON_A_PAGE = 3.45  # in two columns on A4


@dataclass(frozen=True)
class Rule:
    id: str
    chapter: str  # if it opens one
    title: str
    paragraphs: list[str]  # the first is followed by a value and a reference
    refers_to: str
    items: list[str]
    example: str
    rows: list[tuple[str, int, int, str]]


def rules_of(pages, seed=1):
    chance = random.Random(seed)

    def words(low, high):
        return " ".join(chance.choices(_WORDS, k=chance.randint(low, high))).capitalize()

    def sentences(low, high):
        return " ".join(words(8, 20) + "." for _ in range(chance.randint(low, high)))

    count = round((pages - 2) * _RULES_ON_A_PAGE)
    return [
        Rule(
            f"rule-{at}",
            "" if at % _RULES_IN_A_CHAPTER else words(1, 3),
            words(2, 4),
            [sentences(2, 4) for _ in range(chance.randint(2, 4))],
            f"rule-{chance.randrange(count)}",
            [words(5, 14) + "." for _ in range(4)] if at % 3 == 0 else [],
            sentences(2, 3) if at % 4 == 1 else "",
            [
                (f"{words(1, 2)} {row + 1}", chance.randint(1, 6), chance.randint(2, 20), words(2, 4))
                for row in range(chance.randint(5, 10) if at % 4 == 2 else 0)
            ],
        )
        for at in range(count)
    ]


def write_book(folder, pages):
    """A rule set whose rulebook has about that many pages, with a file for each chapter."""
    (folder / "tables").mkdir(parents=True, exist_ok=True)
    chapters, values = [], []
    for at, rule in enumerate(rules_of(pages)):
        if rule.chapter:
            chapters.append([f"# {rule.chapter} {{#chapter-{len(chapters)}}}"])
            values.append(f"  reach_{len(chapters)}: {100 + 7 * at}\n")
        first, *others = rule.paragraphs
        blocks = [
            f"## {rule.title} {{#{rule.id}}}",
            f"{first} **{{{{ reach_{len(chapters)} }}}}** [[{rule.refers_to}]].",
        ]
        blocks += [*others, "\n".join(f"- {item}" for item in rule.items)]
        blocks += [f"!!! example\n    {rule.example}"] if rule.example else []
        if rule.rows:
            blocks.append(f"{{{{ troops_{at} }}}}")
            lines = ["name,factor,cost,notes", *(",".join(map(str, row)) for row in rule.rows)]
            (folder / "tables" / f"troops_{at}.csv").write_text("\n".join(lines) + "\n", encoding="utf-8")
        chapters[-1] += filter(None, blocks)
    for number, blocks in enumerate(chapters, 1):
        (folder / f"chapter-{number}.md").write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
    (folder / "game.yaml").write_text(f"title: A long book\nversion: '1'\nvalues:\n{''.join(values)}", encoding="utf-8")
    return folder


def translate_book(folder, *languages):
    """Whole translations, in which each word is spelt backwards."""
    any_word = re.compile(rf"(?i)\b(?:{'|'.join(_WORDS)})\b")
    for language in languages:
        update_translation(folder, language)
        po = polib.pofile(str(folder / "translations" / f"{language}.po"))
        for entry in po.untranslated_entries():
            entry.msgstr = any_word.sub(lambda word: word[0][::-1], entry.msgid)
        po.save()
    return folder
