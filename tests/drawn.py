"""Reading a figure's SVG back, in points."""

import re
from xml.etree import ElementTree

from playaid.build.editions import Editions
from playaid.check.prose import check_figures
from playaid.figures.drawing import image_at
from playaid.source.locations import Location

SVG = "{http://www.w3.org/2000/svg}"


def drawn(folder, name="a", **options):
    """The picture, its tree, and what drawing it found."""
    edition = Editions(Location(folder), **options).main
    image = image_at(edition, f"figures/{name}.yaml")
    return image, ElementTree.fromstring(image.data), [*edition.findings, *check_figures(edition)]


def points(path):
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", path.get("d"))]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def extent(path):
    xs, ys = zip(*points(path), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def filled(root, colour):
    return [path for path in root.iter(SVG + "path") if path.get("fill") == colour]


def labels(root):
    """Each line of text, without its halo, and the box from its ascenders to its descenders."""
    for text in root.iter(SVG + "text"):
        if not text.get("stroke"):
            x, y, size, length = (
                float(text.get(name).removesuffix("PX")) for name in ("x", "y", "font-size", "textLength")
            )
            yield text.text, (x, y - 0.8 * size, x + length, y + 0.22 * size)


def words(root):
    return [text for text, _ in labels(root)]


def discs(root):
    return [tuple(float(disc.get(name)) for name in ("cx", "cy", "r")) for disc in root.iter(SVG + "circle")]


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
