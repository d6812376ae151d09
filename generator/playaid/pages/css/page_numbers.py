"""Page numbers in references and contents, in fewer layouts than WeasyPrint takes.

Its `target-counter` sets a book three times, and holds two of them in memory. Here each link gets its number as an
attribute. Digits are all as wide, so a number of the right length can be written into the finished page, and a book is
set again only if some have the wrong length.
"""

import gc
from collections.abc import Callable, Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from weasyprint.formatting_structure.boxes import TextBox

_STANDARD, _ATTRIBUTE = "target-counter(attr(href), page)", "data-page"
_LETTERS_ON_A_PAGE = 4500
_MAX_LAYOUTS = 4


def numbered(parse: Callable[[], Any], render: Callable[[Any], Any]) -> Any:
    """The document that `render` makes of the HTML that `parse` gives."""
    numbers: dict[str, str] = {}
    for _ in range(_MAX_LAYOUTS):
        html = parse()
        if not _give_numbers(html.etree_element, numbers):
            return render(html)
        document = render(html)
        pages = reversed(list(enumerate(document.pages, 1)))
        numbers = {anchor: str(number) for number, page in pages for anchor in page.anchors}
        printed = list(_printed_numbers(document, numbers))
        if all(len(given) == len(right) for _, given, right in printed):
            for box, given, right in printed:
                box.text = box.pango_layout.text = box.text.replace(given, right)
            return document
        del html, document, printed
        gc.collect()
    return render(parse())  # a rule stands on page 9 when it is said to be on page 10, and the other way about


def _give_numbers(root: Any, numbers: Mapping[str, str]) -> bool:
    styles = [style for style in root.iter("style") if _STANDARD in (style.text or "")]
    for style in styles:
        style.text = style.text.replace(_STANDARD, f"attr({_ATTRIBUTE})")
    guess = str(2 + sum(map(len, root.find("body").itertext())) // _LETTERS_ON_A_PAGE)
    for link in root.iter("a"):
        link.set(_ATTRIBUTE, numbers.get(_target(link), guess))
    return bool(styles)


def _printed_numbers(document: Any, numbers: Mapping[str, str]) -> Iterator[tuple[Any, str, str]]:
    """Each box that shows a page number, with the number that it was given and the right one."""
    for box in (box for page in document.pages for box in page._page_box.descendants()):
        if isinstance(box, TextBox) and box.element_tag in ("a::before", "a::after"):
            given, right = box.element.get(_ATTRIBUTE), numbers.get(_target(box.element))
            if right and given in box.text:
                yield box, given, right


def _target(link: Any) -> str:
    return unquote(link.get("href", "").removeprefix("#"))
