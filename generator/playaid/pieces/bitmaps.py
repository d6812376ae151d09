"""PNG and JPEG pictures, as a viewer shows them."""

import io
from typing import Any

from PIL import ExifTags, Image
from reportlab.lib.utils import ImageReader

# A camera stores its pixels as they came, and notes how to turn them. Turning the page instead keeps a JPEG's bytes.
_TURNS = {
    2: (-1, 0, 0, 1),
    3: (-1, 0, 0, -1),
    4: (1, 0, 0, -1),
    5: (0, -1, -1, 0),
    6: (0, -1, 1, 0),
    7: (0, 1, 1, 0),
    8: (0, 1, -1, 0),
}


def draw_bitmap(canvas: Any, data: bytes) -> float:
    """Stretched over a square of 100 points. Returns its width over its height."""
    image = Image.open(io.BytesIO(data))
    turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1), (1, 0, 0, 1))
    canvas.transform(*turn, 50, 50)
    if image.format == "JPEG":
        canvas.drawImage(ImageReader(io.BytesIO(data)), -50, -50, 100, 100)
    else:
        draw_pixels(canvas, image, -50, -50, 100, 100)
    return image.width / image.height if turn[0] else image.height / image.width


def draw_pixels(canvas: Any, image: Image.Image, *box: float) -> None:
    if image.mode.startswith("I"):  # ReportLab would print 16 bits of grey as white
        image = image.point(lambda level: level / 256).convert("L")
    elif image.has_transparency_data:
        image = image.convert("RGBA")
    canvas.drawImage(ImageReader(image), *box, mask="auto")
