import pytest

from playaid.base.diagnostics import Findings
from playaid.importers.html.web_pages import read_web_page
from playaid.source.files import Folder
from support import pdf_text, write
from word_files import picture

NO_STYLES = "Left out the fonts, colours and layout of the style sheets."

GOOGLE_DOCS = """
<html><head><meta content="text/html; charset=UTF-8" http-equiv="content-type"><style type="text/css">
@import url(https://example.org/fonts);ol.lst-kix_a-0{list-style-type:none}
.lst-kix_a-0>li:before{content:"" counter(lst-ctn-kix_a-0,decimal) ". "}
.lst-kix_a-1>li:before{content:"" counter(lst-ctn-kix_a-0,decimal) "." counter(lst-ctn-kix_a-1,lower-latin) ") "}
.lst-kix_b-0>li:before{content:"\\0025cf  "}.lst-kix_b-1>li:before{content:"\\0025cb  "}
.lst-kix_c-0>li:before{content:"" counter(lst-ctn-kix_c-0,upper-roman) ". "}
.c1{font-weight:700}.c2{font-style:italic;font-weight:400}.c3{text-decoration:underline}h1{font-style:italic}
</style></head><body class="doc-content">
<p class="title" id="h.t"><span>Le Gu&eacute;</span></p>
<p><span><a href="#h.1">Marche</a></span><span>&nbsp;&nbsp;</span><a href="#h.1">2</a></p>
<p><a href="#h.2">Tir</a></p><p><a href="#h.3">Moral</a></p>
<h1 id="h.1"><span class="c1">Marche</span></h1>
<p><span class="c1">Att</span><span class="c1">ention</span><span>&nbsp;au </span><span class="c1 c2">gu&eacute;</span>
<sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup><sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup></p>
<ul class="lst-kix_b-0 start"><li><span>Pied</span></li></ul><ul class="lst-kix_b-1 start"><li>Lourd</li></ul>
<ol class="lst-kix_a-0 start" start="1"><li>Lancez</li></ol><ol class="lst-kix_a-1 start" start="1"><li>un</li></ol>
<ol class="lst-kix_a-0" start="2"><li>Voyez <span class="c3"><a href="#h.2">le tir</a></span></li></ol>
<hr style="page-break-before:always;display:none;">
<ol class="lst-kix_c-0" start="4"><li><h2 id="h.2" style="display:inline"><span>Tir</span></h2></li></ol>
<p><span style="overflow: hidden; display: inline-block; width: 200.00px; height: 150.00px;">
<img alt="" src="images/image1.png" style="width: 200.00px; height: 150.00px;" title=""></span></p>
<h2 id="h.3"><span>Moral</span></h2>
<hr><div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a><span>&nbsp;En &eacute;t&eacute;.</span></p></div>
<div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a><span>Trop dur ?</span></p><p><span>Oui.</span></p></div>
</body></html>
"""

NOTION = """
<html><head><title>Fords</title><style>.to-do-children-checked {text-decoration: line-through}</style></head><body>
<article class="page sans"><header><h1 class="page-title">Fords</h1></header><div class="page-body"
><nav class="table_of_contents"><div><a href="#a">Depth</a></div></nav
><figure class="callout" style="display:flex"><div><span class="icon">⚠️</span></div><div>Thin
ice</div></figure
><details open=""><summary style="font-weight:600;font-size:1.5em">Depth</summary><div class="indented"
><ul class="toggle"><li><details><summary>Why?</summary><p>Mud.</p></details></li></ul></div></details
><div class="column-list"><div class="column"><p><mark class="highlight-red">Left</mark></p></div
><div class="column"><p>Right</p></div></div
><ol type="1" class="numbered-list" start="1"><li>One</li></ol
><ol type="1" class="numbered-list" start="2"><li>Two</li></ol
><ul class="to-do-list"><li><div class="checkbox checkbox-on"></div
> <span class="to-do-children-checked">Wade</span></li></ul
><table class="simple-table"><thead><div style="display:contents"><tr><th>A</th><th>B</th></tr></div></thead
><tbody><div style="display:contents"><tr><td>1</td><td>2</td></tr></div></tbody></table
><figure class="image"><a href="Fords/map.png"><img style="width:240px" src="Fords/map.png"/></a
><figcaption>The map</figcaption></figure
><figure class="equation"><math><mi>x</mi><annotation>x^2</annotation></math><span>x2</span></figure
><figure class="link-to-page"><a href="Fords/Hills%201a2b.html">Hills</a></figure></div></article></body></html>
"""

PAD = """<span style='font:7.0pt "Times New Roman"'>&nbsp;&nbsp; </span>"""
FROM_WORD = f"""
<html><head><meta http-equiv=Content-Type content="text/html; charset=windows-1252">
<!--[if gte mso 9]><xml><o:Words>9</o:Words></xml><![endif]-->
<style><!-- p.MsoCaption {{font-weight:bold}} span.Motcle {{font-variant:small-caps}} --></style></head>
<body lang=FR><div class=WordSection1>
<p class=MsoTitle>Le Gué</p><p class=MsoToc1><a href="#_Toc1">Marche 2</a></p>
<h1 style='mso-list:l1 level1 lfo2'><a name="_Toc1"><![if !supportLists]><span>3{PAD}</span><![endif]>Marche</a></h1>
<p class=MsoNormal>À <span class=Motcle>pied</span> <span style='font-family:Wingdings'>à</span>
<span class=msoDel><del>six</del></span><span class=msoIns><ins>deux</ins></span><a href="#_ftn1"
name="_ftnref1" title=""><span>[1]</span></a><o:p></o:p></p>
<p class=MsoListParagraph style='mso-list:l0 level1 lfo1'><![if !supportLists]><span>1.{PAD}</span><![endif]>Un</p>
<p class=MsoListParagraph style='margin-left:72.0pt;text-indent:-18.0pt'
><span style='font-family:Wingdings'>§{PAD}</span>Sous</p>
<p class=MsoNormal><img width=300 height=200 src="regles_fichiers/image001.png"></p><p class=MsoCaption>La carte</p>
</div><div><br clear=all><hr><div id=ftn1><p><a href="#_ftnref1" name="_ftn1">[1]</a> Au pas.</p></div></div>
</body></html>
"""

FROM_LIBREOFFICE = """
<html><head><title></title></head><body><div title="header"><p>Le club</p></div>
<div id="Table of Contents1"><p><a href="#__RefHeading">Marche 1</a></p></div>
<h1 class="western">Marche</h1>
<p>Au pas<a class="sdfootnoteanc" name="sdfootnote1anc" href="#sdfootnote1sym"><sup>1</sup></a></p>
<div id="sdfootnote1"><p><a class="sdfootnotesym" name="sdfootnote1sym" href="#sdfootnote1anc">1</a>Lent.</p></div>
</body></html>
"""


@pytest.fixture
def read(tmp_path):
    """A page's title, its blocks, and what is said of it."""

    def one(page):
        write(tmp_path, {"page.html": page})
        text = read_web_page(Folder(tmp_path, tmp_path), "page.html", findings := Findings())
        return text.title, text.markdown.split("\n\n"), [found.message for found in findings]

    return one


def test_a_page_from_google_docs(read):
    title, blocks, said = read(GOOGLE_DOCS)
    assert title == "Le Gué"
    assert blocks == [
        '# Marche <a id="h.1"></a>',
        "**Attention** au *gué* [^1]",
        "- Pied\n  - Lourd",
        "1. Lancez",
        "   1.a) un\n2. Voyez [le tir](#h.2)",
        '## IV. Tir <a id="h.2"></a>',
        "![](images/image1.png){width=200px}",
        '## Moral <a id="h.3"></a>',
        "[^1]: En été.",
    ]
    assert said == ["Left out the comments: `Trop dur ? Oui.`.", "Left out the table of contents.", NO_STYLES]


def test_a_page_from_google_docs_reaches_the_book(imported, build):
    game = imported({"Gue.html": GOOGLE_DOCS}, beside={"images/image1.png": picture()}, language="fr")
    printed = pdf_text(build(game.path, "livret"))
    assert all(words in printed for words in ("Le Gué", "Attention au gué", "Voyez le tir", "En été."))
    assert [path.read_bytes() for path in (game.path / "figures").iterdir()] == [picture()]


def test_a_crop_that_is_lost_is_said(read):
    page = '<p><span style="overflow:hidden;width:90px"><img src="a.png" style="width:200px"></span>'
    assert read(page)[2] == ["Left out the cropping of pictures: `a.png`."]


def test_a_page_from_notion(read):
    title, blocks, said = read(NOTION)
    assert title == "Fords"
    assert blocks == [
        "> [!WARNING]\n> Thin<br>ice",
        "## Depth",
        "> [!NOTE] Why?\n> Mud.",
        *("Left", "Right", "1. One\n2. Two", "- ☑ Wade"),
        "| A | B |\n| --- | --- |\n| 1 | 2 |",
        "![The map](Fords/map.png){width=240px}",
        "[Hills](Fords/Hills%201a2b.html)",
    ]
    assert said == [
        "Left out the icons of pages and callouts: `⚠️`.",
        "Left out the table of contents.",
        NO_STYLES,
        "Left out the equations: `x^2`.",
    ]


def test_a_page_that_word_saved(read):
    title, blocks, said = read(FROM_WORD.encode("cp1252"))
    assert title == "Le Gué"
    assert blocks == [
        '# 3. Marche <a id="_Toc1"></a>',
        "À <sc>pied</sc> → deux[^1]",
        "1. Un\n   - Sous",
        "![La carte](regles_fichiers/image001.png){width=300px}",
        "[^1]: Au pas.",
    ]
    assert said == [
        "Left out the text that tracked changes delete: `six`.",
        "Left out the table of contents.",
        NO_STYLES,
    ]


def test_a_page_that_libreoffice_saved(read):
    assert read(FROM_LIBREOFFICE) == (
        "",
        ["# Marche", "Au pas[^1]", "[^1]: Lent."],
        ["Left out the page headers and footers: `Le club`.", "Left out the table of contents."],
    )


def test_a_page_from_a_site_loses_its_menus_and_keeps_what_is_struck_out(read):
    page = """
        <title>The Ford</title><nav><a href="/">Home</a></nav>
        <h1 id="a">Fords<a href="#a">¶</a></h1><p>Move <del>6</del> 4.<p><a href="#a">Back</a>
        """
    assert read(page) == (
        "The Ford",
        ['# Fords <a id="a"></a>', "Move <s>6</s> 4.", "[Back](#a)"],
        ["Left out the menus: `Home`."],
    )


def test_a_page_that_is_too_deep_is_refused(refused):
    assert [(error.code, error.file[-6:]) for error in refused({"r.html": "<ul><li>" * 60})] == [("limit", "r.html")]
