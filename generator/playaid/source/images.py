"""The pictures that the prose shows."""

import re
from collections.abc import Iterable, Sequence

from playaid.diagnostics import Findings, Mistake, PlayaidError, budget
from playaid.fonts import FACES, Faces
from playaid.pictures.bitmaps import JPEGS, MAX_PIXELS, decoded, turn_of
from playaid.pictures.drawings import plain_drawing, view_box
from playaid.pictures.lettering import lacking
from playaid.rules.figures import figure_name
from playaid.rules.model import Image
from playaid.rules.prose import Picture
from playaid.source.drawings import confine
from playaid.source.files import Folder

_SIDES = (1e-6, 1e12)  # in points
_POINTS = {"": 0.75, "px": 0.75, "pt": 1, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72, "pc": 12, "em": 12}


def read_images(
    pictures: Iterable[Picture], folders: Sequence[Folder], findings: Findings, faces: Faces = FACES
) -> dict[str, Image]:
    """Each picture, from the last amendment that holds it. The checker reports those that are nowhere."""
    images = {}
    for path, picture in {picture.path: picture for picture in pictures}.items():
        with findings.catching(picture.place):
            if not folders[-1].holds(path):
                hint = "Copy it into the folder `figures`: a rule set reads nothing outside its own."
                raise Mistake("outside-folder", f"The picture `{path}` is outside the rule set's folder.", hint)
            if figure_name(path):
                continue  # it is drawn later, from the data
            if found := next(((folder, name) for folder in folders if (name := folder.find(path))), None):
                images[path] = _image(found[0].read_bytes(found[1]), picture, findings, faces)
    return images


def _image(data: bytes, picture: Picture, findings: Findings, faces: Faces) -> Image:
    path = picture.path
    try:
        image, lost = _drawing(data, picture, findings, faces) if path.lower().endswith(".svg") else _bitmap(data)
    except PlayaidError:
        raise
    except Exception as error:  # a damaged file fails in as many ways as its decoder has steps
        reason = "it is in no known format" if "BytesIO" in str(error) else error
        hint = f"Save it again as PNG, JPEG or SVG, of at most {MAX_PIXELS // 10**6} million pixels."
        raise Mistake("unreadable-picture", f"The picture `{path}` cannot be read: {reason}.", hint) from None
    if lost:
        message = f"The picture `{path}` will print differently, without {', '.join(lost[:8])}."
        hint = "To keep its look, save it as a still PNG. In a drawing, text may be turned into paths instead."
        findings.warning("changed-picture", picture.place, message, hint)
    return image


@budget.once
def _bitmap(data: bytes) -> tuple[Image, list[str]]:
    with decoded(data) as pixels:
        scale = 72 / max(96, float(pixels.info.get("dpi", (96,))[0]))
        width, height = pixels.size if turn_of(pixels) < 5 else pixels.size[::-1]
        is_photograph = pixels.format in JPEGS
        media_type = "image/jpeg" if is_photograph else f"image/{(pixels.format or 'png').lower()}"
        moves = getattr(pixels, "is_animated", False) and not is_photograph
        return Image(data, media_type, width * scale, height * scale), ["its animation"] * moves


def _drawing(data: bytes, picture: Picture, findings: Findings, faces: Faces) -> tuple[Image, list[str]]:
    drawing = confine(data)
    if drawing.cut:
        message = f"The picture `{picture.path}` points to `{drawing.cut[0][:100]}`, which is left out."
        findings.warning(
            "layout", picture.place, message, "Embed it in the drawing: playaid reads nothing else for it."
        )
    root = drawing.root
    box = [number * _POINTS["px"] for number in view_box(root) or (0, 0, 300, 150)]
    width, height = (_length(root.get(side, "")) for side in ("width", "height"))
    width = width or (height * box[2] / box[3] if height else box[2])
    height = height or width * box[3] / box[2]
    if not all(_SIDES[0] < side < _SIDES[1] for side in (width, height)):
        raise ValueError("it has no size, or one that no paper has")
    image = Image(drawing.data, "image/svg+xml", width, height)
    plain = plain_drawing(image)
    letters = lacking(plain.words, faces)
    return image, sorted(drawing.lost | plain.lost) + [f"letters such as {' '.join(letters)}"] * bool(letters)


def _length(text: str) -> float | None:
    found = re.fullmatch(r"([\d.]+(?:e[+-]?\d+)?)\s*([a-z]*)", text.strip().lower())
    return float(found[1]) * _POINTS[found[2]] if found and found[2] in _POINTS else None
