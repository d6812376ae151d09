"""A publication as HTML, through the theme's templates."""

import base64
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from playaid.content.colours import palette_of
from playaid.content.labels import labels_for
from playaid.content.model import Heading, Part, Publication, plain
from playaid.fonts import FACES
from playaid.pages.flow import Band
from playaid.pages.geometry import MIN_FONT_SIZE, Geometry
from playaid.rules.model import Image
from playaid.shipped import TEMPLATES

# A table of contents goes down to the sub-rules only while it stays this short.
_SHORT_CONTENTS = 24


@cache
def _environment() -> SandboxedEnvironment:
    environment = SandboxedEnvironment(
        loader=FileSystemLoader(TEMPLATES / "classic"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(kind=lambda part: type(part).__name__, data_uri=_data_uri, plain=plain)
    return environment


def _data_uri(image: Image) -> str:
    return f"data:{image.media_type};base64,{base64.b64encode(image.data).decode()}"


def to_html(publication: Publication, geometry: Geometry, body: Sequence[Band]) -> str:
    return (
        _environment()
        .get_template(f"{publication.document.kind}.html")
        .render(
            publication=publication,
            labels=labels_for(publication.language),
            page=geometry,
            small=max(MIN_FONT_SIZE, geometry.font_size * 0.82),
            bands=body,
            contents=_contents(publication.body),
            fonts=FACES,
            **asdict(palette_of(publication.theme.accent)),
        )
        .replace("\u202f", "\u00a0")  # the one font that has the narrow space makes it too thin to see
    )


def _contents(body: Sequence[Part]) -> list[Heading]:
    headings = [part for part in body if isinstance(part, Heading)]
    depth = 3 if sum(heading.depth <= 3 for heading in headings) <= _SHORT_CONTENTS else 2
    return [heading for heading in headings if heading.depth <= depth]
