"""A page cut at its headings, so that they can be moved, numbered and linked to."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from playaid.importers.prose.addresses import LINK
from playaid.importers.prose.pages import BLOCKS, Page

ANCHOR = r'[ \t]?<a id="(?P<id>[^"]*)"></a>'

BREAK = re.compile(r"\s*(?:-{3,}|\*{3,}|_{3,})\s*")  # a line across the page
_SETTINGS = re.compile(r"\s?\{:?\s*((?:[#.]|[a-z][\w-]*=)[^{}]*)\}$")
_LONGEST_TITLE = 70  # letters, for one that ends as a sentence does
_COMMENT = re.compile(r"<!--(?s:.*?)(?:-->|\Z)")


@dataclass(eq=False)
class Rule:
    """A heading and the text under it, up to the next. Text above a page's first heading has the level 0."""

    page: Page
    level: int
    title: str
    body: str
    settings: list[str] = field(default_factory=list)  # the words in its braces
    anchors: list[str] = field(default_factory=list)  # all the names that links may have for it
    inner_titles: list[str] = field(default_factory=list)  # of the headings in its boxes and lists
    file: str = ""  # that it is written in
    is_group: bool = False  # a title over some pages, of which `page` is the first

    @property
    def id(self) -> str:
        return next((its[1:] for its in self.settings if its.startswith("#")), "")

    @property
    def is_empty(self) -> bool:
        """Its body prints nothing."""
        return not _COMMENT.sub("", self.body).strip()

    @property
    def markdown(self) -> str:
        braces = f" {{{' '.join(self.settings)}}}" if self.settings else ""
        return f"{'#' * min(self.level, 6)} {self.title}{braces}\n{self.body}" if self.level else self.body


def rules_of(page: Page) -> list[Rule]:
    """The first is the text above the first heading, even if there is none."""
    lines, rules, start = page.text.split("\n"), [Rule(page, 0, "", "")], 0
    # A comment may hold empty lines and headings, and start in mid-line.
    tokens = BLOCKS.parse(_COMMENT.sub(lambda found: "<!---->" + "\n" * found[0].count("\n"), page.text))
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.map and token.level:
            rules[-1].inner_titles.append(words_of(tokens[at + 1].content))
        elif token.type == "heading_open" and token.map and token.map[1] - token.map[0] > 2:
            lines[token.map[1] - 1] = "\n---"  # a paragraph that was meant to have a line under it
        elif token.type == "heading_open" and token.map:
            typed = lines[token.map[0] : token.map[1] - (token.markup in "=-")]
            title = re.sub(r"^\s*#+|\s#+\s*$", "", typed[0]) if "#" in token.markup else " ".join(typed)
            rules[-1].body = "".join(f"{line}\n" for line in lines[start : token.map[0]])
            rules.append(Rule(page, int(token.tag[1]), title.strip(), ""))
            start = token.map[1]
    rules[-1].body = "\n".join(lines[start:])
    for rule in rules:
        _take_anchors(rule)
    _move_last_anchors_down(rules)
    return list(_without_false_headings(rules))


def words_of(markdown: str) -> str:
    """A heading's or a link's, as they show."""
    text = re.sub(LINK, lambda found: "" if found["picture"] else found["words"], markdown)
    text = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", text)
    text = re.sub(r"\\(\W|_)|[*`]|~~|(?<!\w)_+|(?<!_)_++(?!\w)|<[^<>]*>", r"\1", text)
    text = re.sub(r"\[\^[^\s\]]{1,200}+\]|\{[^{}=]*+=[^{}]*+\}", "", text)
    return " ".join(html.unescape(text).split())


def _take_anchors(rule: Rule) -> None:
    rule.anchors = re.findall(ANCHOR, rule.title)
    rule.title = re.sub(ANCHOR, "", rule.title).strip()
    found = _SETTINGS.search(rule.title[-400:])
    if found and not re.search(r"!\[[^\]]*\]\([^()]*\)$", rule.title.removesuffix(found[0])):
        rule.title = rule.title.removesuffix(found[0]).rstrip()
        rule.settings = re.findall(r"""(?:"[^"]*"|[^\s"])+""", found[1])
        rule.anchors += [its[1:] for its in rule.settings if its.startswith("#")]


def _move_last_anchors_down(rules: list[Rule]) -> None:
    """An anchor on a line of its own, just above a heading, is meant for that heading."""
    for rule, following in zip(rules, [*rules[1:], rules[-1]], strict=True):
        above, _, last = rule.body.rstrip().rpartition("\n")
        is_alone = bool(last) and not re.sub(ANCHOR, "", last).strip()
        following.anchors += re.findall(ANCHOR, last) if is_alone else []
        rule.anchors += re.findall(ANCHOR, above if is_alone else rule.body)
        rule.body = re.sub(ANCHOR, "", rule.body)


def _without_false_headings(rules: list[Rule]) -> Iterator[Rule]:
    """People also leave empty headings, and set a picture or a whole sentence as one."""
    yield (kept := rules[0])
    for rule in rules[1:]:
        words = words_of(rule.title)
        is_a_sentence = len(words) > _LONGEST_TITLE and words.endswith((".", "!")) and not rule.settings
        if words and not (is_a_sentence and words[0].isalpha()):
            yield (kept := rule)
        else:
            shown = f"<b>{rule.title}</b>" if words else rule.title * ("![" in rule.title)
            kept.body += f"\n{shown}\n\n{rule.body}"
            kept.inner_titles += [words, *rule.inner_titles]
            kept.anchors += rule.anchors
