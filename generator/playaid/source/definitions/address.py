"""The address of a game's home page on the web, as an author may copy it from a browser."""

import re
from urllib.parse import urlsplit

from playaid.base.diagnostics import Mistake

LONGEST_ADDRESS = 200  # letters: the QR code of a longer one is too large for a column

_HINT = "Open the game's home page online and copy its address, such as https://club.example/mill/."
_ON_A_DISK = re.compile(r"(?i)file:|[a-z]:[/\\]|[/.\\~]")
_ONLY_HERE = re.compile(r"localhost|127\.[\d.]+|0\.0\.0\.0")
_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)+(?::\d{1,5})?")


def read_address(typed: str) -> str:
    """With its scheme and a closing slash. Raises Mistake."""

    def refused(cause: str, hint: str = _HINT) -> Mistake:
        return Mistake("bad-address", f"`{typed[:LONGEST_ADDRESS]}` {cause}.", hint)

    if len(typed) > LONGEST_ADDRESS:
        raise refused(f"has over {LONGEST_ADDRESS} letters", "Put the site at a shorter address.")
    if _ON_A_DISK.match(typed):
        raise refused("is a place on a disk, which a player's phone cannot reach")
    if " " in typed or not typed.isprintable():
        raise refused("has a space in it", "Take it out, or write %20 if the address has one.")
    try:
        scheme, host, path, query, _ = urlsplit(typed if "://" in typed else f"https://{typed}")
        host.encode("idna")
    except ValueError:
        raise refused("is not a web address") from None
    if _ONLY_HERE.fullmatch(host.lower().partition(":")[0]):
        raise refused("leads only to this computer, which a player's phone cannot reach")
    if scheme not in ("http", "https") or not _HOST.fullmatch(host) or "\\" in path:
        raise refused("is not a web address")
    path = path.removesuffix("/index.html")
    if query or path.lower().endswith((".html", ".htm", ".php", ".pdf")):
        raise refused("is not the address of the game's folder")
    return f"{scheme}://{host.lower()}{path.rstrip('/')}/"
