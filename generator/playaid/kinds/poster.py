"""Posters: a figure or a picture at its exact size, over as many sheets as that takes."""

from collections.abc import Collection, Hashable
from dataclasses import replace

from pydantic import Field

from playaid.check.prose import check_picture
from playaid.content.posters import Poster, PosterPlan, resolve_poster
from playaid.diagnostics import Findings
from playaid.doctor import require_pango
from playaid.drawing.figures import image_at
from playaid.drawing.view import SIDES
from playaid.kinds import Files, Kind
from playaid.paper import MM, Printing
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.rules.prose import Picture
from playaid.source.layer import file_name
from playaid.source.raw import Text
from playaid.source.schema import DocumentSpec, Line


class PosterSpec(DocumentSpec):
    picture: Line
    overview: Line | None = None
    width: int | None = Field(None, ge=SIDES[0], le=SIDES[1])


def _read(document: Document, spec: PosterSpec, files: Collection[str], findings: Findings) -> Document:
    def picture(path: Text) -> Picture:
        return Picture(file_name(path), (), path.place)

    overview = picture(spec.overview) if spec.overview else None
    return replace(document, settings=PosterPlan(picture(spec.picture), overview, spec.width))


def _pictures(_: Evaluation, document: Document) -> dict[Hashable, Picture]:
    return {its: its for its in (document.settings.picture, document.settings.overview) if its}


def _check(evaluation: Evaluation, document: Document) -> None:
    plan: PosterPlan = document.settings
    for picture in _pictures(evaluation, document).values():
        check_picture(evaluation, picture, is_needed=True)
    image = image_at(evaluation, plan.picture.path)
    if image and plan.width and plan.width * MM < image.least_width:
        message = f"At {plan.width} mm wide, the text of `{plan.picture.path}` prints under 7 pt."
        hint = "Give the figure itself that `width`: its text then keeps its size."
        evaluation.findings.warning("small-text", document.place, message, hint)


def _render(poster: Poster, printing: Printing, findings: Findings) -> Files:
    if poster.theme.engine == "css":
        require_pango()
        from playaid.pages.css.posters import print_poster
    else:
        from playaid.pages.typst.posters import print_poster

    return {".pdf": print_poster(poster, printing, findings)}


KINDS = [
    Kind(
        name="poster",
        spec=PosterSpec,
        read=_read,
        pictures=_pictures,
        check=_check,
        resolve=lambda evaluation, document, with_option, findings: resolve_poster(evaluation, document),
        render=_render,
        effort=2,
    )
]
