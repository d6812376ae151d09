"""From rule sets to a site's folder, which may hold other people's files too: check, make all in memory, then write."""

import hashlib
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from playaid.base.diagnostics import Diagnostic, Findings, Place, PlayaidError
from playaid.base.outputs import sweep, write_whole
from playaid.build.builder import OnProgress, Order
from playaid.build.checking import check_editions
from playaid.build.editions import Editions
from playaid.site.assets import small_fonts
from playaid.site.downloads import Downloads, build_downloads
from playaid.site.game import Game, read_game
from playaid.site.html_pages import GameSite, Surroundings, front_page
from playaid.site.pages import HOME
from playaid.source.formats.po_files import files_by_language
from playaid.source.locations import LocatedError, Location

_WHOLE = Place(".")

# Findings, by the rule set that they are about. The site's own are under its folder.
Report = Mapping[Location, Findings]

RECORD = ".playaid-site.json"  # each file that playaid wrote, with the hashes that it may have
_TEXT = (".html", ".css", ".js", ".svg")


@dataclass(frozen=True)
class Published:
    index: Path  # the page to open
    report: Report

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return tuple(found for findings in self.report.values() for found in findings)


@dataclass(frozen=True)
class _Subsite:
    """One game in one language."""

    order: Order
    game: Game
    text: str  # all that its pages say
    inside: str  # its folder, from the game's: a translation has one of its own

    @property
    def folder(self) -> str:
        return f"{self.order.location.name}/{self.inside}"


def publish_site(
    locations: Sequence[Location],
    out: Path,
    amendments: Sequence[str] = (),
    language: str | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
) -> Published:
    """Raises LocatedError. After an error in any rule set nothing is written, or that game would drop off the site."""
    report = {location: Findings() for location in (*locations, Location(out))}
    _check_folders(locations, out, report)
    # If the site is in `build`'s output folder, the same documents may already stand beside it.
    orders = [Order(its, out, tuple(amendments), language, reuse=(out.parent / its.name,)) for its in locations]
    subsites = [its for order in orders for its in _subsites(order, report[order.location])]
    _stop_on_errors(report)
    earlier = _own_files(out)
    built = build_downloads([(its.order, _under(its.folder, earlier)) for its in subsites], jobs, on_progress)
    files: dict[str, bytes] = {}
    sites: dict[str, GameSite] = {}
    for subsite, downloads in zip(subsites, built, strict=True):
        location = subsite.order.location
        report[location].extend(downloads.findings)
        with report[location].catching(_WHOLE):
            around = _surroundings(subsite, subsites, downloads, is_alone=len(locations) == 1)
            kept = _under(subsite.folder, earlier)
            fonts = small_fonts(subsite.text, kept, small_capitals=subsite.game.has_small_capitals)
            site = GameSite(subsite.game, fonts, around)
            pages = {name: site.render(name) for name in site.names}
            own = {**downloads.files, **site.assets.files, **pages}
            files |= {subsite.folder + name: data for name, data in own.items()}
            sites |= {} if subsite.inside else {location.name: site}
    _stop_on_errors(report)
    with report[Location(out)].catching(_WHOLE):
        if len(sites) == 1:
            files[HOME] = sites[locations[0].name].render(HOME, f"{quote(locations[0].name)}/")
        else:
            files |= front_page(sites, earlier)
        _write_site(out, files, report[Location(out)])
    _stop_on_errors(report)
    return Published(out / HOME, report)


def _check_folders(locations: Sequence[Location], out: Path, report: Report) -> None:
    taken = {HOME}
    for location in locations:
        if location.name.casefold() in taken:
            message = f"Something else on the site is also called `{location.name}`."
            report[location].error("in-the-way", _WHOLE, message, "Rename one of the folders.")
        taken.add(location.name.casefold())
        if location.path.resolve() in (out.resolve(), (out / location.name).resolve()):
            message = "The site's pages would go in among this rule set's own files."
            report[location].error("in-the-way", _WHOLE, message, "Choose another folder with --out.")


def _subsites(order: Order, findings: Findings) -> Iterator[_Subsite]:
    """With no language chosen, the rule set's own and then each translation."""
    try:
        with findings.catching(_WHOLE):
            yield (own := _subsite(order, "", findings))
            for code in () if order.language else files_by_language(order.location.folder.subfolder("translations")):
                other = _subsite(replace(order, language=code), f"{code}/", findings)
                yield from [other] if other.game.about.language != own.game.about.language else []
    except PlayaidError as error:
        findings.extend(error.diagnostics)


def _subsite(order: Order, inside: str, findings: Findings) -> _Subsite:
    editions = Editions(order.location, order.amendments, None, order.language)
    findings.extend(check_editions(editions))
    findings.stop_on_errors()
    game = read_game(editions, findings)
    return _Subsite(order, game, game.text, inside)


def _surroundings(subsite: _Subsite, among: list[_Subsite], downloads: Downloads, *, is_alone: bool) -> Surroundings:
    up = "../" if subsite.inside else ""
    same_game = (its for its in among if its.order.location == subsite.order.location)
    languages = {its.game.about.language: (up + quote(its.inside), its.game) for its in same_game}
    return Surroundings(downloads.offered, languages, "" if is_alone else f"{up}../{HOME}")


def _under(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name.removeprefix(folder): data for name, data in files.items() if name.startswith(folder)}


def _stop_on_errors(report: Report) -> None:
    if any(findings.has_errors for findings in report.values()):
        raise LocatedError(report.items())


def _own_files(folder: Path) -> dict[str, bytes]:
    """Those that are still as playaid wrote them."""
    found = ((name, digests, _read(folder, name)) for name, digests in _read_record(folder).items())
    return {name: data for name, digests, data in found if data and _digest(name, data) in digests}


def _write_site(folder: Path, files: Mapping[str, bytes], findings: Findings) -> None:
    """Replaces and removes only what playaid wrote and nobody has changed. Raises Mistake if the disk refuses."""
    recorded, own = _read_record(folder), _own_files(folder)
    wanted = {name: [_digest(name, data)] for name, data in files.items()}
    found = {name: None if (data := _read(folder, name)) is None else _digest(name, data) for name in recorded | wanted}
    for name in files:
        if found[name] not in (None, *wanted[name], *recorded.get(name, ())):
            cause = "has been changed since playaid made it" if name in recorded else "was not made by playaid"
            hint = "Move or delete it, or choose another folder with --out. To change how pages look, use theme/."
            findings.error("in-the-way", _WHOLE, f"`{folder / name}` {cause}, so the site is not written.", hint)
    if findings.has_errors:
        return
    for inside in {folder, *(folder / Path(name).parent for name in files)}:
        sweep(inside)
    # If this run is cut short, the next must know both the old files and the new for its own.
    _write_record(folder, {name: [*recorded.get(name, ()), *wanted.get(name, ())] for name in found})
    for name in sorted(files, key=lambda name: name.endswith(".html")):  # no page before the files that it loads
        if found[name] not in wanted[name]:
            write_whole(folder / name, files[name])
    stale = {name: its for name, its in recorded.items() if name not in files and name in own}
    _write_record(folder, wanted | {name: its for name, its in stale.items() if not _remove(folder, name)})


def _digest(name: str, data: bytes) -> str:
    """Git and FTP may change the ends of a text's lines, which is nobody's work."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n") if name.endswith(_TEXT) else data).hexdigest()[:20]


def _read(folder: Path, name: str) -> bytes | None:
    """None if nothing is there; empty for what cannot be playaid's, such as a link or a folder."""
    path = folder / name
    try:
        if path.is_symlink() or not path.resolve().is_relative_to(folder.resolve()):
            return b""
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError):
        return b""


def _remove(folder: Path, name: str) -> bool:
    try:
        (folder / name).unlink()
    except OSError:
        return False
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
    return True


def _read_record(folder: Path) -> dict[str, list[str]]:
    """A damaged record claims nothing."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        return {name: list(map(str, digests)) for name, digests in record.items()}
    except (OSError, ValueError, AttributeError, TypeError):
        return {}


def _write_record(folder: Path, record: Mapping[str, Collection[str]]) -> None:
    listed = {name: sorted(set(digests)) for name, digests in record.items()}
    write_whole(folder / RECORD, json.dumps(listed, indent=0, sort_keys=True).encode())
