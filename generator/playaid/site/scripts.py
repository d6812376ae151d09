"""The site's scripts. They are written as modules, which a page opened from a disk may not load, so they are joined."""

import json
import posixpath
import re
from functools import cache

from playaid.base.shipped import TEMPLATES

_FOLDER = TEMPLATES / "site" / "scripts"
# The only two forms that the modules use: ESLint refuses the others.
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function|class|const) (\w+)", re.MULTILINE)
# They are a fifth of what a phone would load. So no text in a module may look like a comment.
_COMMENTS_AND_INDENTS = re.compile(r"^ *(?://.*\n|/\*\*(?s:.*?)\*/\n|\n)?|(?<=[;,{]) // .*", re.MULTILINE)


@cache
def joined_script(*entries: str, gives: str = "") -> bytes:
    """Modules, with all that they import. If `gives` is given, what they export is in `window.GIVES`."""
    modules: dict[str, str] = {}

    def add(name: str, waiting: tuple[str, ...]) -> str:
        if name in waiting:
            raise ValueError(f"These modules import each other: {' → '.join((*waiting, name))}")
        if name not in modules:
            text = (_FOLDER / name).read_text(encoding="utf-8")
            exported = ", ".join(its[2] for its in _EXPORT.finditer(text))

            def imported(found: re.Match[str]) -> str:
                other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
                return f"const {found[1].replace(' as ', ': ')} = {add(other, (*waiting, name))};"

            body = _IMPORT.sub(imported, _EXPORT.sub(r"\1 \2", _COMMENTS_AND_INDENTS.sub("", text)))
            modules[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'
        return f'modules["{name}"]'

    roots = ", ".join(f"...{add(entry, ())}" for entry in entries)
    ending = f"window.{gives} = {{ {roots} }};\n" if gives else ""
    # With a byte-order mark, it reads the same whatever encoding the host claims.
    return f'"use strict";\n{{\nconst modules = {{}};\n{"".join(modules.values())}{ending}}}\n'.encode("utf-8-sig")


def data_script(name: str, data: object) -> bytes:
    """Sets `window.NAME`. A page opened from a disk may not fetch, so data comes as a script too."""
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f"window.{name}={written};\n".encode("utf-8-sig", "backslashreplace")
