"""Links and pictures, in all the ways that they are typed, brought to one: `[words](address)`."""

import base64
import binascii
import re
from urllib.parse import quote

from playaid.base.spelling import fold
from playaid.importers.prose.pages import Page, as_markdown, outside_code
from playaid.importers.prose.projects import PICTURE_SUFFIXES
from playaid.importers.spelling import file_stem
from playaid.rules.links import leads_elsewhere, split_address
from playaid.source.formats.markdown_marks import PIXELS

_WORDS = r"(?P<words>(?:[^\[\]\\\n]|\\.|\n(?![ \t]*\n)|\[(?:[^\[\]\\\n]|\\.){0,500}+\]){0,2000}+)"
_TITLE = r"""(?P<title>\s+(?:"[^"\n]{0,500}"|'[^'\n]{0,500}'))"""
_BARE = r"(?:[^\s()\\]|\\.|\([^()\n]{0,100}+\))"
# With spaces it is an address only if it names a file.
_SPACED = rf"(?:{_BARE}| ){{1,300}}?\.[A-Za-z]{{2,8}}(?:#[^()\n\"]{{1,200}}?)?"
LINK = (
    rf"(?:(?<!\\)|(?<=\\\\))(?P<picture>!)?\[{_WORDS}\]\(\s*+(?P<address><[^<>\n]{{0,2000}}>|{_BARE}{{0,2000}}+|{_SPACED})"
    rf"(?:\s+=(?P<pixels>\d{{0,4}}x\d{{0,4}}))?{_TITLE}?\s*+\)"
)
WIKI_LINK = r"(?<!\\)(?P<embed>!)?\[\[(?P<target>[^\[\]\n]{1,300})\]\](?!\()"
ANY_LINK = re.compile(f"{WIKI_LINK}|{LINK}")

_DEFINITION = (
    r"^(?P<margin>[ >]{0,8})\[(?P<label>[^\^\[\]\n][^\[\]\n]{0,200})\]:[ \t]*(?P<address><[^<>\n]+>|\S+)"
    rf"(?:{_TITLE}|[ \t]+\([^()\n]*\))?[ \t]*$\n?"
)
_BY_LABEL = rf"(?<![\\\[])(?P<picture>!)?\[{_WORDS}\](?:\[(?P<label>[^\[\]\n]{{0,200}})\]|(?![(:\]]))"
_ON_THE_WEB = (
    r"https://[\w.-]*notion\.(?:so|site)/\S*?(?P<own>[0-9a-f]{32})(?:[?#]\S*)?",
    r"https://github\.com/[^/]+/[^/]+/wiki/(?P<own>[^/]+)",
    r"https://github\.com/[^/]+/[^/]+/blob/[^/]+/(?!(?i:readme))(?P<own>.+\.md(?:#.*)?)",
)
_IS_AN_ADDRESS = re.compile(r"^#|^\w+:|\w\.[A-Za-z]{2,8}\b|[^\W\d]/|/[^\W\d]")
_DATA = r"data:image/(?P<kind>png|jpe?g|gif|webp|svg)(?:\+xml)?;base64,(?P<data>(?:[\w+/=]|%[23][BFD])++)"


def address_in(link: re.Match[str]) -> str:
    return re.sub(r"\\(?=[()#_*\[\]])", "", link["address"].removeprefix("<").removesuffix(">")).strip()


def path_in(link: re.Match[str]) -> str:
    """Of a wiki link or another. It is empty if the link stays on its page, or leads to another site."""
    address = re.split(r"\\?\|", link["target"])[0] if link["target"] else address_in(link)
    return split_address(own_address(address) if leads_elsewhere(address) else address)[0]


def own_address(address: str) -> str:
    """What a full address would be within the project, if it is one of the project's own pages."""
    return next((found["own"] for pattern in _ON_THE_WEB if (found := re.fullmatch(pattern, address))), "")


def with_pictures_taken_out(page: Page, text: str) -> str:
    """Google Docs and Notion write a picture's bytes into the text. Each becomes a file, attached to the page."""
    names: dict[str, str] = {}

    def attached(found: re.Match[str]) -> str:
        if found[0] not in names:
            try:
                data = base64.b64decode(found["data"].replace("%2B", "+").replace("%2F", "/").partition("%")[0] + "==")
            except binascii.Error:
                data = b""
            names[found[0]] = f"{file_stem(page.stem, 'picture')[:30]}-inner-{len(names) + 1}.{found['kind']}"
            page.attached.path.mkdir(exist_ok=True)
            (page.attached.path / names[found[0]]).write_bytes(data)
        return names[found[0]]

    return re.sub(_DATA, attached, text)


def with_addresses_in_line(text: str) -> str:
    """Those of the web may stay under their labels, since nothing will change them."""
    addresses: dict[str, str] = {}
    used: set[str] = set()

    def note(found: re.Match[str]) -> str:
        if not _IS_AN_ADDRESS.search(found["address"]) and fold(found["label"]) not in cited:
            return f"{found['margin']}\\{found[0].removeprefix(found['margin']).rstrip()}  \n"  # as in `[Charge]: +1`
        if not leads_elsewhere(address_in(found)):
            addresses.setdefault(fold(found["label"]), found["address"] + (found["title"] or ""))
        return found[0]

    def in_line(found: re.Match[str]) -> str:
        words = re.sub(_BY_LABEL, in_line, found["words"]) if "[" in found["words"] else found["words"]
        if (label := fold(found["label"] or found["words"])) not in addresses:
            return found[0].replace(found["words"], words, 1)
        used.add(label)
        return f"{found['picture'] or ''}[{words}]({addresses[label]})"

    def is_spent(definition: re.Match[str]) -> bool:
        label = fold(definition["label"])
        return label in used or (label in addresses and ".md" in definition["address"])

    cited = set(map(fold, re.findall(r"\]\[([^\[\]\n]{1,200})\]", text)))
    text = outside_code(_DEFINITION, note, text) if "]:" in text else text
    if addresses:
        text = outside_code(_BY_LABEL, in_line, text)
        text = outside_code(_DEFINITION, lambda found: "" if is_spent(found) else found[0], text)
    return outside_code(WIKI_LINK, _embedded_picture, text) if "[[" in text else text


def _embedded_picture(found: re.Match[str]) -> str:
    name, *settings = (its.strip() for its in re.split(r"\\?\|", found["target"]))
    if not name.partition("#")[0].lower().endswith(PICTURE_SUFFIXES):
        return found[0]
    settings = [re.sub(r"^(?:alt|width|align|float)=", "", its) for its in settings]  # as in GitHub's wikis
    layout = [its for its in settings if PIXELS.fullmatch(its) or its in ("left", "right", "center")]
    caption = " ".join(as_markdown(its) for its in settings if its not in layout)
    return f"![{'|'.join([caption, *layout])}]({quote(name, safe='/#')})"
