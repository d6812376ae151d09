"""Each word, number, link and picture of a random folder is in the rulebook, or in a warning."""

import random
import re
from itertools import count

import pytest

from playaid.content.model import Figure, Heading, Tag, parts_in, plain
from printed import png
from support import content_of, write

# W is a word, N a number, L a link and P a picture, each of them new.
BLOCKS = [
    "W W N.\nW L W.",
    "## W\n\nW L",
    "### **N\\. W**\n\nW",
    "# W {#W}",
    "W\n---",
    "- W L\n  - W P W\n- N W",
    "1. W\n\n   P\n2. W[^a]\n\n[^a]: W L",
    "> W\n> L",
    "> [!tip]- W\n> W L\n> > [!example]\n> > P",
    '!!! note "W"\n    W L\n\n    P',
    ":::warning W\nW L\n:::",
    ":::note\nW, never closed",
    "<details><summary>W</summary>\n\n## W\n\nW L\n\n</details>",
    "<aside>\nW P\n</aside>",
    "| W | W |\n|---|---|\n| N | L |\n| P | W | W |",
    '<table>\n<tr><th colspan="2">W</th></tr>\n\n<tr><td rowspan="2">W</td><td>N</td></tr><tr><td>W</td></tr></table>',
    '<div align="center">\n  <b class="x">W</b>\n\n  W L\n\n</div>',
    '<span style="color:red">W</span> <button>W</button> <abbr>W</abbr> <W>',
    "{{ W }} {% if W %} W {% endif %}\n{: .W }",
    "`W [x](y.md)`\n\n```\nW [[W]]\n```",
    "W ==W== ~~W~~ \\[W\\] [W] N%",
    "P\n\nP W\n\n---",
    "**Next:** [W](missing.md) W W W W W",
]
LINKS = [
    "[{w}]({path})",
    "[{w}](<{path}#{anchor}>)",
    '<a href="{path}">{w}</a>',
    "[[{stem}|{w}]]",
    "[[{stem}#{anchor}|{w}]]",
]
PICTURES = [
    "![]({path})",
    "![](<{path}>){{width=1cm}}",
    '<img src="{path}" width="20">',
    "![[{name}|30]]",
    "![][{name}]",
]


class Maker:
    def __init__(self, seed):
        self.random, self.counter = random.Random(seed), count(101)
        self.words, self.links, self.pictures = set(), {}, {}
        self.pages = {
            f"{self.random.choice(['', 'one/', 'one/two 2/'])}{self.word()}.md": self.word() for _ in range(4)
        }
        self.words.clear()
        self.files = {"README.md": "# Ford\n", ".obsidian/app.json": "{}"}
        for name, title in self.pages.items():
            self.labels = ""
            blocks = "\n\n".join(self.filled(its, name) for its in self.random.choices(BLOCKS, k=8))
            self.files[name] = f"{self.random.choice(['', f'---{chr(10)}title: T{title}{chr(10)}---{chr(10)}'])}"
            self.files[name] += f"{blocks}\n\n## {title}\n\nEnd.\n\n{self.labels}"

    def word(self):
        self.words.add(word := "q" + "".join(chr(97 + int(digit)) for digit in str(next(self.counter))))
        return word

    def filled(self, block, page):
        up = "../" * page.count("/")
        makers = {"W": self.word, "N": self.number, "L": lambda: self.link(up), "P": lambda: self.picture(up)}
        return re.sub(
            r"(?<!#)\b[WNLP]\b|#W", lambda its: f"#x{next(self.counter)}" if its[0] == "#W" else makers[its[0]](), block
        )

    def number(self):
        self.words.add(number := str(next(self.counter)))
        return number

    def link(self, up):
        path, anchor = self.random.choice([*self.pages.items(), (f"gone{next(self.counter)}.md", "x")])
        form, word = self.random.choice(LINKS), self.word()
        self.links[word] = (path, anchor if "anchor" in form else None)
        return form.format(w=word, path=up + path, stem=path.rpartition("/")[2][:-3], anchor=anchor)

    def picture(self, up):
        number, is_there = next(self.counter), self.random.random() < 0.9
        name = f"pic {number}.png"
        self.pictures[f"pic-{number}"] = png((number % 256, number // 256, 0))
        self.files.update({f"art/{name}": self.pictures[f"pic-{number}"]} if is_there else {})
        self.labels += f"[{name}]: <{up}art/{name}>\n"
        return self.random.choice(PICTURES).format(path=f"{up}art/{name}", name=name)


@pytest.mark.parametrize("seed", range(25))
def test_all_of_a_folder_is_in_the_book_or_in_a_warning(imported, tmp_path, seed):
    given = Maker(seed)
    game = imported([write(tmp_path / "given", given.files)], language="en")
    said = " ".join(found.message for found in game.warnings)
    parts = parts_in(content_of(game.path).body)
    printed = " ".join(getattr(its, "text", None) or getattr(its, "number", "") for its in parts)
    assert given.words - set(re.findall(r"[a-z]+|\d+", f"{printed} {said}")) == set()

    titles = {f"#{its.anchor}": plain([its]) for its in parts if isinstance(its, Heading)}
    led_to = {plain([its]): titles.get(its.address) for its in parts if isinstance(its, Tag) and its.name == "a"}
    for word, (path, anchor) in given.links.items():
        if path in given.pages:
            assert led_to.get(word) == anchor if anchor else led_to.get(word), word
        else:
            assert path[:-3] in said

    shown = {its.image.data for its in parts if isinstance(its, Figure) and its.image}
    assert [name for name, data in given.pictures.items() if data not in shown and name not in said] == []
