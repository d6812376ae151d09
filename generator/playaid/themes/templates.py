"""Templates and stylesheets: the rule set's own first, then its theme's, then the classic ones."""

import base64
import re
import traceback
from functools import lru_cache
from typing import Any

import jinja2
from jinja2 import nodes

from playaid.base.diagnostics import Mistake, Place
from playaid.base.shipped import TEMPLATES
from playaid.rules.model import Image, Theme
from playaid.themes.sandbox import OWN, Sandbox

_PARTS = "parts.html"
_MACRO = re.compile(r"{% macro (\w+).*?endmacro %}", re.DOTALL)


def render(theme: Theme, name: str, filters: dict[str, Any] | None = None, /, **context: Any) -> str:
    """What goes wrong in a rule set's own template is a mistake at its line."""
    sandbox = _environment(theme)
    sandbox.filters.update(filters or {})
    sandbox.steps = 0
    try:
        return sandbox.get_template(name).render(context)
    except Exception as error:
        if not theme.files:
            raise
        raise _mistake(error, theme) from None


def check_syntax(theme: Theme, name: str) -> None:
    try:
        _environment(theme).counting_tree(dict(theme.files)[name], name)
    except (jinja2.TemplateSyntaxError, RecursionError) as error:
        raise _mistake(error, Theme(files=((name, ""),))) from None


def data_uri(image: Image) -> str:
    return f"data:{image.media_type};base64,{base64.b64encode(image.data).decode()}"


@lru_cache(maxsize=8)
def _environment(theme: Theme) -> Sandbox:
    """`classic/sheet.css` always names the shipped file, so that an override can include it and add to it."""
    files = dict(theme.files)

    def own(name: str) -> tuple[str, str, None] | None:
        if name not in files:
            return None
        return files[name] + (_other_macros(sandbox, files[name]) if name == _PARTS else ""), OWN + name, None

    shipped = jinja2.FileSystemLoader([TEMPLATES / theme.name, TEMPLATES / "classic", TEMPLATES])
    sandbox = Sandbox(
        loader=jinja2.ChoiceLoader([jinja2.FunctionLoader(own), shipped]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # or a template could do its work while it is compiled
    )
    sandbox.filters.update(kind=lambda part: type(part).__name__, data_uri=data_uri)
    return sandbox


def _other_macros(sandbox: Sandbox, text: str) -> str:
    """The shipped ones that a theme's `parts.html` lacks. In the same file, they call those that it has."""
    tree = sandbox.parse(text)
    named = {macro.name for macro in tree.find_all(nodes.Macro)}
    for node in tree.body:
        if isinstance(node, nodes.Assign):
            named |= {its.name for its in node.find_all(nodes.Name) if its.ctx == "store"}
        elif isinstance(node, nodes.FromImport):
            named |= {its if isinstance(its, str) else its[1] for its in node.names}
    shipped = (TEMPLATES / "classic" / _PARTS).read_text(encoding="utf-8")
    return "".join(macro[0] for macro in _MACRO.finditer(shipped) if macro[1] not in named)


def _mistake(error: Exception, theme: Theme) -> Mistake:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(OWN)]
    place = Place(frames[-1].filename, frames[-1].lineno or 1) if frames else Place(OWN + theme.files[0][0])
    if place.file == OWN + _PARTS:  # the macros that were added to it have no line there
        place = Place(place.file, min(place.line, dict(theme.files)[_PARTS].count("\n") + 1))
    if isinstance(error, Mistake):
        return Mistake(error.code, error.message, error.hint, place)
    said = f"there is no template `{error.name}`" if isinstance(error, jinja2.TemplateNotFound) else str(error)[:200]
    hint = "Compare it with the file of that name that comes with playaid. A theme reads only its own folder."
    return Mistake("broken-template", f"This template fails: {said.rstrip('.') or type(error).__name__}.", hint, place)
