"""What only leads a reader round a web site: its lists of contents, and its links to the next page."""

import re

from playaid.importers.model import left_out
from playaid.importers.prose.addresses import ANY_LINK
from playaid.importers.prose.remarks import Remark, Remarks
from playaid.importers.prose.rules import Rule, words_of
from playaid.rules.links import anchor_key

CONTENTS_TITLES = {"contents", "tableofcontents", "mapofcontent", "mapofcontents", "toc", "summary", "chapters"}
CONTENTS_TITLES |= {"sommaire", "tabledesmatieres"}

_HEADING = Remark("left-out", "Left out the heading of a table of contents: {}.", "The rulebook makes its own.")
_LISTED_LINK = re.compile(rf"[\s>]*(?:(?:[-*+]|\d+\\?[.)])\s+)?[*_]*(?:{ANY_LINK.pattern})[*_\s\d]*")
_ONWARDS = re.compile(
    r"(?i)[←→⬅➡]|^\W*(?:next|prev(?:ious)?|suivante?|précédente?|(?:page|chapitre) (?:suivante?|précédente?))"
    r"(?: page| chapter| section)?\W*(?::|$)|^\W*(?:(?:go )?back|return|retour)\W*$"
    r"|^\W*(?:back|return|retour)\b.{0,20}\b(?:top|contents|index|home|haut|sommaire|accueil|matières)\W*$"
)
_BREAK = re.compile(r"(?:-{3,}|\*{3,}|_{3,})\s*")
_EMPTY_BOX = re.compile(r"\s*> \[!note\] (.*)[\s>]*")


def without_navigation(rules: list[Rule], remarks: Remarks, *, is_index: bool) -> list[Rule]:
    """In a folder's index, any list of links is its contents. Elsewhere, only one under such a heading is."""
    kept: list[Rule] = []
    for rule, following in zip(rules, [*rules[1:], None], strict=True):
        is_contents = anchor_key(words_of(rule.title)) in CONTENTS_TITLES
        blocks, left = rule.body.strip("\n").split("\n\n"), list[str]()
        for block in blocks:
            if _lists_contents(block, 1 if is_contents else 3 if is_index else 0):
                place = rule.page.place_of(block)
                left_out(remarks, place, "Left out a table of contents.", "The rulebook makes its own.")
            elif _leads_onwards(block):
                message = "Left out the links to the page before, the next page or the contents."
                left_out(remarks, rule.page.place_of(block), message, "There is nothing to do.")
            else:
                left.append(block)
        while left and (
            not left[-1].strip() or (_BREAK.fullmatch(left[-1].strip()) and (is_contents or left != blocks))
        ):
            left.pop()
        rule.body = rule.body if left == blocks else "".join(f"\n{its}\n" for its in left) + "\n"
        link = rule.page.is_index and _LISTED_LINK.fullmatch(rule.title[:1000])
        is_alone = is_contents and not (following and following.level > rule.level)
        if not rule.body.strip() and (is_alone or (link and _stays_in_the_book(link))):
            remarks.add(_HEADING, rule.page.place_of(rule.title), [words_of(rule.title)])
        else:
            kept.append(rule)
    return kept


def _lists_contents(block: str, shortest: int) -> bool:
    if box := _EMPTY_BOX.fullmatch(block):
        return anchor_key(words_of(box[1])) in CONTENTS_TITLES
    lines = [line for line in block.split("\n") if line.strip()]
    links = (len(line) < 1000 and _LISTED_LINK.fullmatch(line) for line in lines)
    return 0 < shortest <= len(lines) and all(its and _stays_in_the_book(its) for its in links)


def _leads_onwards(block: str) -> bool:
    """Each line has a link, says where it goes, and has little else."""
    lines = [line for line in block.split("\n") if line.strip()]
    for line in lines if len(block) < 1000 else [""]:
        links, rest = list(ANY_LINK.finditer(line)), words_of(ANY_LINK.sub("", line))
        labels = [words_of(its[0]) for its in links]
        is_arrow = rest.strip(" -+") in ("→", "➡") or len(re.sub(r"\W", "", rest)) > 20  # `→ Morale` means "see"
        if not links or is_arrow or not all(map(_stays_in_the_book, links)):
            return False
        if not any(map(_ONWARDS.search, [rest] if re.search(r"\w", rest) else [rest, *labels])):
            return False
    return bool(lines)


def _stays_in_the_book(link: re.Match[str]) -> bool:
    return not (link["picture"] or link["embed"] or "://" in link[0])
