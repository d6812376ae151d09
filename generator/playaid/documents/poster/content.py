"""A poster, at the size at which it is to print."""

from collections.abc import Mapping
from dataclasses import dataclass

from playaid.base.diagnostics import AlreadyReported
from playaid.base.paper import MM
from playaid.content.fingerprints import fingerprint
from playaid.content.lines import Lines
from playaid.content.model import Stamp
from playaid.content.publications import stamp_of
from playaid.figures.drawing import image_at
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document, Image, Theme
from playaid.rules.prose import Picture


@dataclass(frozen=True)
class PosterPlan:
    picture: Picture
    overview: Picture | None
    width: float | None  # in millimetres


@dataclass(frozen=True)
class Poster:
    document: Document
    language: str
    theme: Theme
    game: str
    title: str
    picture: Image
    width: float  # in points
    overview: Image | None
    pale: tuple[Image, Image | None]  # the two again, to save ink
    labels: Mapping[str, str]
    stamp: Stamp

    @property
    def height(self) -> float:
        return self.width * self.picture.height / self.picture.width

    @property
    def fingerprint(self) -> str:
        return self.stamp.fingerprint


def resolve_poster(evaluation: Evaluation, document: Document[PosterPlan]) -> Poster:
    plan, about = document.settings, evaluation.rules.about
    picture, pale, overview, pale_overview = (
        image_at(evaluation, its.path, economy=economy) if its else None
        for its in (plan.picture, plan.overview)
        for economy in (False, True)
    )
    if picture is None or pale is None:
        raise AlreadyReported
    labels = about.labels["poster"]
    title, width = document.title or labels["poster"], plan.width * MM if plan.width else picture.width
    stamp = stamp_of(Lines(evaluation, ()), fingerprint((about.title, title, picture, width, overview)))
    pales = pale, pale_overview
    return Poster(
        document, about.language, about.theme, about.title, title, picture, width, overview, pales, labels, stamp
    )
