"""What printing would refuse, found without printing: in the kinds of document that can tell it quickly."""

from collections import deque

from playaid.build.keys import content_key
from playaid.checking import check_editions
from playaid.diagnostics import Findings
from playaid.documents import kind_of
from playaid.editions import Editions
from playaid.paper import Printing

_faultless: deque[str] = deque(maxlen=100)  # the preview asks again at each save


def checked_and_proofread(editions: Editions) -> Findings:
    findings = check_editions(editions)
    for document in () if findings.has_errors else editions.main.rules.documents.values():
        if not (kind := kind_of(document)).is_proofread:
            continue
        with (own := Findings()).catching(document.place):
            content = editions.content_of(document, own)
            printing = Printing(document.paper or editions.for_document(document).rules.about.paper)
            if not own.has_errors and (key := content_key(content, printing)) not in _faultless:
                kind.proofread(content, printing, own)
                _faultless.extend([] if list(own) else [key])
        findings.extend(own)
    return findings
