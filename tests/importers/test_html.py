from html import escape
from random import Random

import pytest

import word_files as word
from playaid.base.diagnostics import Findings, Mistake, Place
from playaid.content.model import PrintedTable, cells_of, header_rows, parts_in, plain
from playaid.importers.html.markdown import markdown_from_html
from playaid.rules.prose import Element, Picture, pieces_in, words_in
from playaid.source.formats.markdown import read_sections
from random_documents import Script
from support import SAMPLES, content_of, pdf_text


def read(html, **options):
    """The pieces that playaid reads in the Markdown, to which it must have no objection."""
    sections = read_sections(markdown_from_html(html, **options), "", Place("r.md"), findings := Findings())
    assert list(findings) == []
    return list(pieces_in(piece for section in sections for piece in section.body))


def table(*rows):
    """Cells are parted by commas. `!` makes a header, `>2` spans columns and `v2` rows."""

    def cell(typed):
        words, *spans = typed.split(" ")
        tag = "th" if words.startswith("!") else "td"
        settings = "".join(f" {'col' if its[0] == '>' else 'row'}span={its[1:]}" for its in spans)
        return f"<{tag}{settings}>{words.lstrip('!')}"

    return f"<table>{''.join('<tr>' + ''.join(map(cell, row.split(','))) for row in rows)}</table>"


@pytest.mark.parametrize("is_from_word", [False, True])
def test_merged_cells_keep_their_meaning(imported, build, is_from_word):
    down, under, wide = '<w:vMerge w:val="restart"/>', "<w:vMerge/>", '<w:gridSpan w:val="2"/>'
    rows = [
        [(down, "Weapon"), (wide, "To hit")],
        [(under, ""), ("", "Near"), ("", "Far")],
        [("", "Bow"), ("", "3+"), ("", "5+")],
        [("", "Sling"), (wide, "4+")],
    ]
    body = word.table(*([(settings, word.paragraph(text)) for settings, text in row] for row in rows))
    sample = [SAMPLES / "imports" / "merged-cells" / "rules.md"]
    game = imported({"r.docx": word.docx(word.paragraph("Shooting", "Titre1") + body)} if is_from_word else sample)
    [printed] = [its for its in parts_in(content_of(game.path).body) if isinstance(its, PrintedTable)]
    lines = [*header_rows(printed), *(cells_of(line, printed) for line in printed.lines)]
    assert [[(plain(cell.parts), cell.across) for cell in line] for line in lines] == [
        [("", 1), ("To hit", 2)],
        [("Weapon", 1), ("Near", 1), ("Far", 1)],
        [("Bow", 1), ("3+", 1), ("5+", 1)],
        [("Sling", 1), ("4+", 2)],
    ]
    assert "Bow 3+ 5+ Sling 4+" in pdf_text(build(game.path))


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        pytest.param(
            "<table><tr><th>a<th>b<tr><td rowspan=2 colspan=2>c<tr></table>", ["a|b", "-", "c|<<"], id="bare row"
        ),
        pytest.param(table("!a,!b,!c", "d >2 v2,e", "f"), ["a|b|c", "-", "d|<<|e", "^^|^^|f"], id="a block"),
        pytest.param(table("a v2,b >2", "c,d", "e,1,2"), ["a|b|<<", "^^|c|d", "-", "e|1|2"], id="unmarked header"),
        pytest.param(table("a,b >2", ",c,d", "e,1,2"), ["a|b|<<", "|c|d", "-", "e|1|2"], id="blank under the corner"),
        pytest.param(
            table("!a v3,!b >3", "!c >2,!d v2", "!e,!f", "g,1,2,3"),
            ["a|b<br>c|<<|b", "^^|e|f|d", "-", "g|1|2|3"],
            id="three header rows",
        ),
        pytest.param(table("!a v3,!b", "1", "2"), ["a|b", "-", "**a**|1", "^^|2"], id="across the header's edge"),
        pytest.param(table("!a,1", "!b,2"), ["|", "-", "**a**|1", "**b**|2"], id="headers at the left"),
        pytest.param(table("1-3,Miss", "4-6,Hit"), ["|", "-", "1-3|Miss", "4-6|Hit"], id="no header"),
        pytest.param(table("<b>a</b>,<b>b</b>", "c,d"), ["a|b", "-", "c|d"], id="a bold header"),
        pytest.param(table("!a >99", "b,c"), ["a|<<", "-", "b|c"], id="wider than the table"),
        pytest.param(table("!a,!b", "c v0,d", "e"), ["a|b", "-", "c|d", "^^|e"], id="to the last row"),
        pytest.param(table("!a,!b,!c", "d,e v2,f", "g >3"), ["a|b|c", "-", "d|e|f", "g|^^|"], id="overlapping"),
        pytest.param(
            "<table><thead><tr><th rowspan=2>a<th>b</thead><tr><td>c<td>d</table>",
            ["a|b", "-", "c|d"],
            id="cut at the end of the head",
        ),
    ],
)
def test_tables(html, lines):
    rows = [line[2:-2].replace(" | ", "|") for line in markdown_from_html(html).split("\n")]
    assert ["-" if "---" in row else row for row in rows] == lines
    assert read(html)[0].tag == "table"


@pytest.mark.parametrize("holds_markdown", [False, True])
def test_arrows_in_cells_print_and_merges_beside_them_still_merge(holds_markdown):
    html = table("!a,!b", "&lt;&lt;,&gt;&gt;", "^^,^", "vv v2,x|y", "z", "wide >2")
    cells = [its for its in read(html, holds_markdown=holds_markdown) if isinstance(its, Element) and its.tag == "td"]
    assert [words_in(its.children) for its in cells] == ["<<", ">>", "^^", "^", "vv", "x|y", "", "z", "wide", ""]
    assert (cells[4].attributes["rowspan"], cells[8].attributes["colspan"]) == ("2", "2")


@pytest.mark.parametrize(
    ("attributes", "settings"),
    [
        ('width="24"', "{width=24px}"),
        ("height=12.5", "{height=12.5px}"),
        ('width=300 height=100 style="WIDTH: 3cm; float: left"', "{width=3cm .left}"),
        ('width="50%" align="Right"', "{width=50% .right}"),
        ('style="width: 2em"', "{width=32px}"),
        ('style="width: auto" height="100%"', ""),
        ("width=0", ""),
        ("width=1", "{width=1mm}"),
        ("width=99999", "{width=2000mm}"),
        ('width="140%"', "{width=100%}"),
        ("width=600 align=left", "{width=600px}"),
        ('class="alignright"', "{.right}"),
    ],
)
def test_a_picture_has_its_size_and_side(attributes, settings):
    html = f'<img src="my (1).png" {attributes}>'
    assert markdown_from_html(html) == f"![](my%20%281%29.png){settings}"
    assert [its.path for its in read(html) if isinstance(its, Picture)] == ["my (1).png"]


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<figure><img src=a.png><figcaption><i>The [old] <b>ford</b></i></figure>", r"![The \[old\] **ford**](a.png)"),
        ("<a href=a.png><img src=a.png alt=Map></a>", "![Map](a.png)"),
        ("<img src=//a.org/b.png>", "![](https://a.org/b.png)"),
        ("<p>O<img src=a.png align=left>nce", "![](a.png){.left} Once"),
        ("<p>See <img src=a.png width=500> this", "See\n\n![](a.png){width=500px}\n\nthis"),
        ("<img src=a width=9> <img src=b width=9>", "<small>![](a){width=9px} ![](b){width=9px}</small>"),
        ("<h1>Fords<img src=a.png align=right></h1>", "# Fords\n\n![](a.png){.right}"),
        ('<img src="data:image/png;base64,AA\nBB">', "![](data:image/png;base64,AABB)"),
        ('<a href="https://www.google.com/url?q=https://a.org/?b%3D1&amp;sa=D">A</a>', "[A](https://a.org/?b=1)"),
        ('Go!<a href="my rules.html#x"><u>on</u></a>', r"Go\![on](my%20rules.html#x)"),
        ("<h2 id=a><a name=b></a>One</h2>", '## One <a id="a"></a><a id="b"></a>'),
        ("<p id=a>One<p id=b><a href=#a>Two</a>", 'One <a id="a"></a>\n\n[Two](#a)'),
        ("<a name=a></a><p>One <a href=#a>two</a>", 'One [two](#a) <a id="a"></a>'),
        ("<h2><i>2.</i>&nbsp;<b>Combat</b></h2>", "## 2. Combat"),
        ("<h2>2\tCombat</h2><h2>12 knights</h2>", "## 2. Combat\n\n## 12 knights"),
        ("<aside>Mind.</aside>", "> [!NOTE]\n> Mind."),
        ('<div class="admonition warning"><p class="admonition-title">Ice<p>Thin.</div>', "> [!WARNING] Ice\n> Thin."),
        ("<details><summary>More</summary><ul><li>a</ul></details>", "> [!NOTE] More\n>\n> - a"),
        ("<details><summary>More</summary><h2>Ice</h2></details>", "**More**\n\n## Ice"),
        ("<ol start=9><li>a<ul><li>b</ul><li>c</ol><ol><li>d</ol>", "9. a\n   - b\n10. c\n\n1) d"),
        ("<ul><li>a</li><ul><li>b</ul></ul>", "- a\n  - b"),
        ("<ol type=I start=4><li>a<li>b</ol>", "IV. a\n\nV. b"),
        ("<b>Note:</b>text <b>a <i>b</i></b>", "<strong>Note:</strong>text <strong>a *b*</strong>"),
        ('<b style="font-weight:normal"><p>a<p><span style="font-weight:700">b</span></b>', "a\n\n**b**"),
        ("<pre>  a *b*\n\n```</pre>", "~~~\n  a *b*\n\n```\n~~~"),
        ("<dl><dt>Ford<dd>A crossing</dl>", "**Ford**\n\nA crossing"),
    ],
)
def test_markup(html, markdown):
    assert markdown_from_html(html) == markdown


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<center>\n  *One* &lt;b&gt; <https://a.org>\n</center>", "*One* &lt;b> <https://a.org>"),
        ('<a name="x"></a>', '<a id="x"></a>'),
        ("<details><summary>T</summary>\n\n  - a\n    - b\n\n</details>", "> [!NOTE] T\n> - a\n>   - b"),
        ("<tr><td>*a*</td><td>b</td></tr>", "|  |  |\n| --- | --- |\n| *a* | b |"),
    ],
)
def test_markdown_inside_html_stays_markdown(html, markdown):
    assert markdown_from_html(html, holds_markdown=True) == markdown


def test_what_is_left_out_is_said_at_its_place():
    html = "<script>go()</script><video src=duel.mp4></video><a href=a title=Tip>b</a><svg><text>North</text></svg>"
    markdown = markdown_from_html(html, findings=(findings := Findings()), place=Place("r.md", 7))
    assert markdown == "[b](a)"
    assert {(found.code, found.line) for found in findings} == {("left-out", 7)}
    assert [found.message for found in findings] == [
        "Left out the scripts.",
        "Left out the videos and sounds: `duel.mp4`.",
        "Left out the tips that show under the mouse: `Tip`.",
        "Left out the drawings: `North`.",
    ]


def test_html_that_spells_a_files_name_is_only_text(tmp_path, monkeypatch):
    (tmp_path / "notes").write_text("Private")
    monkeypatch.chdir(tmp_path)
    assert markdown_from_html("notes") == "notes"


@pytest.mark.parametrize(
    ("html", "limit"),
    [
        ("<div>" * 101, "100 deep"),
        ("<div>" * 100_000, "100 deep"),
        (table("a >999999999,b"), "200 columns"),
        (table("a >199 v0,b", *["c"] * 1100), "200,000 cells"),
    ],
    ids=["deep", "very deep", "wide", "covered"],
)
def test_html_past_a_limit_is_refused(html, limit):
    with pytest.raises(Mistake, match=limit) as raised:
        markdown_from_html(html, place=Place("r.md", 3))
    assert (raised.value.code, raised.value.place) == ("limit", Place("r.md", 3))


def test_html_just_within_the_limit_is_read():
    assert markdown_from_html("<div>" * 100 + "a") == "a"


def random_line(script):
    """Its HTML, and the text that must print."""
    html, text = "", ""
    for _ in range(script.random.randint(1, 4)):
        words = script.awkward()
        typed, text = escape(words), text + words
        for tag in script.random.sample(["b", "i", "u", "code", "sup", "span", "s"], script.random.randint(0, 2)):
            typed = f"<{tag}>{typed}</{tag}>"
        match script.random.randrange(14):
            case 0 | 1:
                typed = f'<a href="{escape(script.address("https://a.org/{} (1)?b&c;|d"))}">{typed}</a>'
            case 2:
                described = escape(script.printed(script.awkward()))
                typed += f'<img src="{script.address("{} é.png")}" alt="{described}" width=20>'
            case 3:
                typed += "<br>"
            case 4:
                unprinted = script.random.choice(LEFT_OUT)
                typed += unprinted.format(script.lost())
        html += typed
    script.printed(text)
    return html


LEFT_OUT = (
    *("<!-- {} -->", "<span hidden>{}</span>", "<svg><text>{}</text></svg>", "<math><mi>{}</mi></math>"),
    *("<iframe src={}></iframe>", "<video src={}></video>", "<input value={}>", "<button>{}</button>"),
    *("<abbr title={}></abbr>", "<select><option>{}</select>"),
)


def random_blocks(script, depth=0):
    random = script.random

    def line():
        return random_line(script)

    def inner():
        return random_blocks(script, depth + 1) if depth < 2 and random.random() < 0.4 else line()

    def cell():
        spans = "".join(f" {its}span={random.randint(1, 3)}" for its in ("row", "col") if random.random() < 0.25)
        return f"<{random.choice(['td', 'td', 'th'])}{spans}>{inner() if random.random() < 0.1 else line()}"

    def several(make):
        return "".join(make() for _ in range(random.randint(1, 3)))

    kinds = [
        lambda: f"<p>{line()}</p>",
        lambda: f"<h2>On {line()}</h2>",
        lambda: f"<ul>{several(lambda: f'<li>{inner()}')}</ul>",
        lambda: f"<ol type={random.choice('1a')} start=3>{several(lambda: f'<li>{inner()}')}</ol>",
        lambda: f"<blockquote>{inner()}</blockquote>",
        lambda: f"<details><summary>Box {line()}</summary>{inner()}</details>",
        lambda: f"<figure><img src={script.address('{}.png')} align=left><figcaption>{line()}</figure>",
        lambda: f"<table><caption>{line()}</caption>{several(lambda: '<tr>' + several(cell))}</table>",
        lambda: f"<dl><dt>{line()}<dd>{inner()}</dl><hr>",
    ]
    return several(lambda: random.choice(kinds)())


def test_all_of_a_random_page_is_in_the_markdown_or_in_a_warning():
    for seed in range(200):
        html = random_blocks(script := Script(Random(seed)))
        markdown = markdown_from_html(html, findings=(findings := Findings()))
        assert script.missing(markdown, findings) == [], (seed, markdown)


@pytest.mark.parametrize("seed", range(10))
def test_all_of_a_random_page_is_in_the_rule_set_or_in_a_warning(imported, seed):
    html = "<h1>Rules</h1>" + random_blocks(script := Script(Random(seed)))
    script.addresses = [its for its in script.addresses if "//" in its]  # no picture is there to copy
    game = imported({"rules.html": html})
    assert script.missing(game.text("rules.md"), game.warnings) == []
