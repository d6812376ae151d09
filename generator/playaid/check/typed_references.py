"""A typed "see 6.2" where no rule has that number."""

import re

from playaid.base.diagnostics import Findings
from playaid.check.sentences import paragraphs
from playaid.rules.evaluation import Evaluation

_SEE = r"\b(?:see|voir|cf\.?)(?: also| aussi| en)?"
_RULE = r"(?:§|\b(?:rules?|règles?|sections?|paragraphs?|paragraphes?|chapters?|chapitres?))"
_DOTTED = r"\d{1,3}(?:\.\d{1,3}){1,8}"
# A bare "see 7" is a reference only when nothing follows it: units see 7 hexes.
_REFERENCE = re.compile(
    rf"(?:(?:{_SEE}\s+(?:the |la |le )?{_RULE}|§)\s*(?P<any>{_DOTTED}|\d{{1,3}})"
    rf"|(?:{_SEE}|\b(?:rule|règle|section|paragraph|paragraphe))\s+(?P<dotted>{_DOTTED})"
    rf"|\({_SEE}\s+(?P<bare>\d{{1,3}})(?=\)))(?![.,]?\d)"
    rf"(?P<more>(?:(?:,| and| et| or| ou) {_DOTTED}){{0,20}})",
    re.IGNORECASE,
)
_MAY_REFER = re.compile(r"(?i)\d\.\d|§|see|voir|cf")  # much quicker to look for
_IS_A_MEASURE = re.compile(r"""\s?(["″%×]|(?:x|mm|cm|m|km|inch\w*|pouces?|hex\w*|times|fois)\b)""")
_IS_ELSEWHERE = re.compile(
    r",? (?:of|in|de|du|des|dans) (?!(?:this|these|the present|ce|ces|cette|présente?s?)\b)"
    r"(?:(?:the|la|le|l['’]) ?)?(?:[A-Z]|[^.,;()]{0,25}\b(?:book|rulebook|edition|manual|livre|livret|édition|manuel))"
)


def check_typed_references(evaluation: Evaluation) -> Findings:
    findings = Findings()
    numbers = {rule.number for book in evaluation.outline.books.values() for rule in book} - {""}
    for paragraph in paragraphs(evaluation, rules_only=True):
        for found in _REFERENCE.finditer(paragraph.text) if _MAY_REFER.search(paragraph.text) else ():
            is_other = any(pattern.match(paragraph.text, found.end()) for pattern in (_IS_A_MEASURE, _IS_ELSEWHERE))
            if is_other or not paragraph.is_typed_at(found.end() - 1):
                continue
            for number in re.findall(r"\d+(?:\.\d+)*", found[0]):
                if number not in numbers:
                    message = f"`{found[0].lstrip('(')}` leads nowhere: no rule has the number {number}."
                    hint = "Write [[id]], which follows the rule. If it is in another book, name that book."
                    findings.warning("typed-reference", paragraph.place_at(found.start()), message, hint)
    return findings


CHECKS = [check_typed_references]
