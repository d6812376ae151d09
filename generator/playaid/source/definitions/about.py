"""What game.yaml says of the rule set as a whole, with its look: `theme`, and the files in the folder of that name."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, InstanceOf

from playaid.base import fonts
from playaid.base.diagnostics import Findings, Mistake, PlayaidError
from playaid.base.fonts import FACES, SHIPPED_FONTS, STYLES, Face, Faces
from playaid.base.shipped import TEMPLATES
from playaid.base.spelling import did_you_mean, fold
from playaid.rules.model import About, Image, Theme
from playaid.rules.prose import Picture, Prose
from playaid.source.definitions import schema
from playaid.source.definitions.schema import Folded, GameSpec, Line, Lines, Spec, Tick, validate
from playaid.source.files import Folder, file_name
from playaid.source.formats.markdown import read_line
from playaid.source.formats.picture_files import read_images
from playaid.source.formats.yaml_files import Pairs, Text

MAX_TEMPLATE_LETTERS = 200_000

_USUAL_FONTS = {"classic": {}, "modern": {fonts.TEXT: "Fira Sans"}, "period": {fonts.TEXT: "Crimson Text"}}


def read_about(game: Pairs, findings: Findings, folder: Folder) -> About:
    def prose(text: Text) -> Prose:
        return read_line(str(text), text.place, findings)

    spec = validate(GameSpec, game, "a rule set", findings)
    if spec is None:  # for want of a title, which nothing else depends on
        titled = game.copy()
        titled["title"] = Text("?", game.place)
        spec = validate(GameSpec, titled, "a rule set", findings)
    if spec is None:
        raise PlayaidError(findings)
    return About(
        str(spec.title),
        str(spec.subtitle or ""),
        spec.language,
        str(spec.version or ""),
        spec.date,
        tuple(map(str, spec.authors)),
        prose(spec.description) if spec.description else None,
        tuple(map(prose, spec.credits)),
        Prose((Picture(str(spec.cover), (), spec.cover.place),), str(spec.cover), spec.cover.place)
        if spec.cover
        else None,
        spec.paper,
        _read_theme(spec.theme, folder, findings),
    )


class ThemeSpec(Spec):
    name: Annotated[Literal["classic", "modern", "period"], Folded] = "classic"
    engine: Annotated[Literal["typst", "css"], Folded] | None = None
    accent: Annotated[str, AfterValidator(schema._colour)] = ""
    logo: Line | None = None
    cover: Line | None = None
    title_on_cover: Tick = True
    background: Line | None = None
    fonts: InstanceOf[Pairs] | None = None


class FontsSpec(Spec):
    text: Lines = []
    headings: Lines = []
    tables: Lines = []
    extra: Lines = []


def _read_theme(settings: Pairs | None, folder: Folder, findings: Findings) -> Theme:
    spec = (validate(ThemeSpec, settings, "the theme", findings) if settings is not None else None) or ThemeSpec()
    chosen = (validate(FontsSpec, spec.fonts, "the fonts", findings) if spec.fonts else None) or FontsSpec()
    faces = {family: fonts.shipped_faces(family, font) for family, font in _USUAL_FONTS[spec.name].items()}
    for family, names in ((fonts.TEXT, chosen.text), (fonts.HEADINGS, chosen.headings), (fonts.TABLES, chosen.tables)):
        if names:
            with findings.catching(names[0].place):
                faces[family] = font_faces(family, names, folder)
    kept = (face for face in FACES if face.family not in faces)
    display = [fonts.INSCRIBED] * (spec.name == "period" and not chosen.headings)
    all_faces = (*(face for its in faces.values() for face in its), *kept, *display)
    logo, cover, background = (_picture(its, folder, findings) for its in (spec.logo, spec.cover, spec.background))
    theme = Theme(
        spec.name,
        spec.accent,
        logo,
        (*all_faces, *_extra_faces(chosen.extra, folder, findings)),
        cover=cover,
        title_on_cover=spec.title_on_cover,
        background=background,
    )
    return _with_engine(_with_own_files(theme, folder, findings), spec, folder, findings)


def _picture(name: Text | None, folder: Folder, findings: Findings) -> Image | None:
    if not name:
        return None
    path = file_name(name)
    image = read_images([Picture(path, (), name.place)], [folder], findings).get(path)
    if not image and not findings.has_error_at(name.place):
        hint = "Put the file there, or correct its name."
        findings.warning("missing-picture", name.place, f"There is no picture `{path[:200]}`.", hint)
    return image


def _with_engine(theme: Theme, spec: ThemeSpec, folder: Folder, findings: Findings) -> Theme:
    for_paper = [name for name, _ in theme.files if not name.startswith("site/") and not name.endswith(".js")]
    if for_paper and spec.engine == "typst":
        message = f"`{for_paper[0]}` does nothing on paper, since the theme says `engine: typst`."
        hint = "Remove that setting, or this file."
        findings.warning("unused-template", folder.place(f"theme/{for_paper[0]}"), message, hint)
    return replace(theme, engine=spec.engine or ("css" if for_paper else "typst"))


def _extra_faces(names: list[Text], folder: Folder, findings: Findings) -> Iterator[Face]:
    """The files of one family make one font, with its bold and italic."""
    families: dict[str, list[_FontFile]] = {}
    for name in names:
        with findings.catching(name.place):
            file = _font_file(name, folder)
            families.setdefault(file.family, []).append(file)
    for at, files in enumerate(families.values(), 1):
        yield from _styles(f"{fonts.EXTRA} {at}", files)


class _FontFile(NamedTuple):
    family: str
    weight: int
    is_italic: bool
    data: bytes


def font_faces(family: str, names: list[Text], folder: Folder) -> Faces:
    """A shipped font's, or those of the rule set's own files."""
    if shipped := next((font for font in SHIPPED_FONTS if fold(font) == fold(names[0])), None):
        return fonts.shipped_faces(family, shipped)
    return _styles(family, [_font_file(name, folder) for name in names])


def _styles(family: str, files: list[_FontFile]) -> Faces:
    """Each style takes the file that is most like it."""

    def nearest(weight: str, style: str) -> bytes:
        return min(files, key=lambda its: (its.is_italic != (style == "italic"), abs(its.weight - int(weight)))).data

    return tuple(Face(family, weight, style, nearest(weight, style)) for weight, style in STYLES)


def _font_file(name: Text, folder: Folder) -> _FontFile:
    from fontTools.ttLib import TTFont

    path = file_name(name)
    if not folder.holds(path):
        hint = "Copy it into the folder `theme`: a rule set reads nothing outside its own."
        raise Mistake("outside-folder", f"The font `{path}` is outside the rule set's folder.", hint, name.place)
    if not (found := folder.find(path)):
        hint = f"Name one of {', '.join(SHIPPED_FONTS)}, or put .ttf files in the folder `theme` and give their paths."
        raise Mistake("missing-file", f"There is no font `{path[:200]}`.", hint, name.place)
    data = folder.read_bytes(found)
    try:
        font = TTFont(io.BytesIO(data), lazy=True)
        if font.flavor or "glyf" not in font:
            raise ValueError("it is not a TrueType file")
        fonts.advances(Face("", "", "", data))
        family = font["name"].getBestFamilyName() or path
        return _FontFile(family, font["OS/2"].usWeightClass, bool(font["head"].macStyle & 2), data)
    except Exception as error:  # a damaged file fails in as many ways as it has tables
        hint = "Use the font's .ttf files: rulers cannot embed .otf or .woff."
        raise Mistake("unreadable-file", f"The font `{path}` cannot be read: {error}.", hint, name.place) from None


def _with_own_files(theme: Theme, folder: Folder, findings: Findings) -> Theme:
    files = {}
    with findings.catching(folder.place("theme")):
        for name, inside, file in _templates(folder):
            with findings.catching(inside.place(file)):
                files[name] = text = inside.read_text(file)
                if len(text) > MAX_TEMPLATE_LETTERS:
                    del files[name]
                    raise Mistake("limit", f"This has over {MAX_TEMPLATE_LETTERS} characters.", "Shorten it.")
    if not files:
        return theme
    from playaid.themes.templates import check_syntax

    theme = replace(theme, files=tuple(files.items()))
    known = [path.name for path in (TEMPLATES / "classic").iterdir()]
    known += [f"site/{path.name}" for path in (TEMPLATES / "site").glob("*")]
    for name in files:
        place = folder.place(f"theme/{name}")
        with findings.catching(place):
            check_syntax(theme, name)
        if name not in known and not any(name in text for text in files.values()):
            message = f"`{name}` replaces none of playaid's files, and nothing includes it."
            findings.warning("unused-template", place, message, did_you_mean(name, sorted(known)))
    return theme


def _templates(folder: Folder) -> Iterator[tuple[str, Folder, str]]:
    theme = folder.inside(next((name for name in folder.folders() if fold(name) == "theme"), "theme"))
    for prefix, inside in (("", theme), ("site/", theme.inside("site"))):
        yield from ((prefix + file.lower(), inside, file) for file in inside.names(".css", ".html", ".js"))
