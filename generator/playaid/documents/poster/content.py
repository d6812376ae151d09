"""A poster: one figure or picture, at the size at which it is to print."""

from collections.abc import Mapping
from dataclasses import dataclass

from playaid.content.labels import in_language
from playaid.content.lines import Lines
from playaid.content.model import Stamp, fingerprint
from playaid.content.publications import stamp_of
from playaid.diagnostics import AlreadyReported
from playaid.drawing.figures import image_at
from playaid.paper import MM
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document, Image, Theme
from playaid.rules.prose import Picture

_WORDS = {
    "poster": ("Poster", "Affiche"),
    "assembly": ("Assembly", "Assemblage"),
    "size": ("{sheets} sheets make {width} × {height} cm.", "{sheets} feuilles font {width} × {height} cm."),
    "print": (
        "Print on one side only, at 100% (“actual size”). Measure the bar at the foot of a sheet.",
        "Imprimez en recto seul, à 100\u00a0% («\u00a0taille réelle\u00a0»). Mesurez la barre au pied d’une feuille.",
    ),
    "trim": (
        "Cut off the margins marked “cut”, along the edge of the picture.",
        "Coupez les marges marquées «\u00a0couper\u00a0», au ras de l’image.",
    ),
    "join": (
        "From A1, row by row, glue each sheet over its neighbours, with its cut edges on their dotted lines.",
        "À partir de A1, rang par rang, collez chaque feuille sur ses voisines, bords coupés sur leurs pointillés.",
    ),
    "cut": ("cut", "couper"),
}


def poster_labels(language: str) -> Mapping[str, str]:
    return in_language(_WORDS, language)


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
    labels = poster_labels(about.language)
    title, width = document.title or labels["poster"], plan.width * MM if plan.width else picture.width
    stamp = stamp_of(Lines(evaluation, ()), fingerprint((about.title, title, picture, width, overview)))
    pales = pale, pale_overview
    return Poster(
        document, about.language, about.theme, about.title, title, picture, width, overview, pales, labels, stamp
    )
