"""Language codes, and the files that go by them."""

from babel import Locale, UnknownLocaleError

from playaid.diagnostics import Mistake, Place
from playaid.source.files import Folder
from playaid.spelling import fold


def language_code(typed: str) -> str | None:
    """`pt_br` is `pt-BR`."""
    try:
        code = typed.strip().replace("_", "-")
        return str(Locale.parse(code, sep="-")).replace("_", "-") if code.replace("-", "").isalnum() else None
    except (ValueError, UnknownLocaleError):
        return None


def require_code(typed: str) -> str:
    if code := language_code(typed):
        return code
    hint = "Write a code such as en, fr, de or pt-BR."
    raise Mistake("unknown-language", f"`{typed}` is not a language code.", hint, Place("."))


def is_same_language(code: str, other: str) -> bool:
    """Whatever the country."""
    return code.partition("-")[0] == other.partition("-")[0]


def translations_folder(rule_set: Folder) -> Folder:
    return rule_set.inside(next((name for name in rule_set.folders() if fold(name) == "translations"), "translations"))


def files_by_language(folder: Folder) -> dict[str, str]:
    return {code: name for name in folder.names(".po") if (code := language_code(name[:-3]))}


def file_for(typed: str, own: str, files: dict[str, str]) -> str | None:
    """None for the rule set's own language. `en-GB` makes do with `en`, and the reverse."""
    code = require_code(typed)
    if code != own and code in files:
        return files[code]
    if is_same_language(code, own):
        return None
    if near := sorted((its for its in files if is_same_language(its, code)), key=len):
        return files[near[0]]
    hint = f"Choose from: {', '.join(dict.fromkeys([own, *files]))}. `playaid translate SET {code}` starts a new one."
    message = f"There is no translation into `{typed}`: translations/{code}.po does not exist."
    raise Mistake("unknown-language", message, hint, Place("."))
