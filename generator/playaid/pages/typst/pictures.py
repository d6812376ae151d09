"""A picture, as Typst is given it."""

from playaid.rules.model import Image

_ENDINGS = {"image/svg+xml": ".svg", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp"}


def for_typst(image: Image) -> tuple[str, bytes]:
    """The ending of its file's name, and its bytes."""
    return _ENDINGS.get(image.media_type, ".png"), image.data
