"""The pictures that the prose shows."""

import io
import math
import re
import warnings
from collections.abc import Iterable, Sequence

from playaid.diagnostics import Findings, Mistake, PlayaidError, work
from playaid.rules.figures import figure_name
from playaid.rules.model import Image
from playaid.rules.prose import Picture
from playaid.source.drawings import confine
from playaid.source.files import Folder

MAX_PIXELS = 50_000_000
_POINTS = {"": 0.75, "px": 0.75, "pt": 1, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72}


def read_images(pictures: Iterable[Picture], folders: Sequence[Folder], findings: Findings) -> dict[str, Image]:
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
                images[path] = _image(found[0].read_bytes(found[1]), picture, findings)
    return images


def _image(data: bytes, picture: Picture, findings: Findings) -> Image:
    path = picture.path
    work.spend(20, picture.place)
    try:
        return _drawing(data, picture, findings) if path.lower().endswith(".svg") else _bitmap(data)
    except PlayaidError:
        raise
    except Exception as error:  # a damaged file fails in as many ways as its decoder has steps
        reason = "it is in no known format" if "BytesIO" in str(error) else error
        hint = f"Save it again as PNG, JPEG or SVG, of at most {MAX_PIXELS // 10**6} million pixels."
        raise Mistake("unreadable-picture", f"The picture `{path}` cannot be read: {reason}.", hint) from None


@work.once
def _bitmap(data: bytes) -> Image:
    from PIL import Image as Pillow
    from PIL import ImageFile

    ImageFile.LOAD_TRUNCATED_IMAGES = False  # importing WeasyPrint turns it on
    with (
        warnings.catch_warnings(action="ignore"),
        Pillow.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"]) as image,
    ):
        if image.width * image.height > MAX_PIXELS:
            raise ValueError("it is too large")
        work.spend(100 + image.width * image.height // 150)
        image.load()
        scale = 72 / max(96, float(image.info.get("dpi", (96,))[0]))
        return Image(data, image.get_format_mimetype() or "image/png", image.width * scale, image.height * scale)


def _drawing(data: bytes, picture: Picture, findings: Findings) -> Image:
    drawing = confine(data)
    if drawing.cut:
        message = f"The picture `{picture.path}` points to `{drawing.cut[0][:100]}`, which is left out."
        findings.warning(
            "layout", picture.place, message, "Embed it in the drawing: playaid reads nothing else for it."
        )
    root = drawing.root
    box = [float(number) * _POINTS["px"] for number in re.split(r"[\s,]+", root.get("viewBox", "0 0 300 150").strip())]
    width, height = (_length(root.get(side, "")) for side in ("width", "height"))
    width = width or (height * box[2] / box[3] if height else box[2])
    height = height or width * box[3] / box[2]
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise ValueError("it has no size")
    return Image(drawing.data, "image/svg+xml", width, height)


def _length(text: str) -> float | None:
    found = re.fullmatch(r"([\d.]+)\s*(|px|pt|mm|cm|in)", text.strip())
    return float(found[1]) * _POINTS[found[2]] if found else None
