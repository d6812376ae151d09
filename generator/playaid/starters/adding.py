"""Adding files to a folder: all of them or none, and never over one that is there."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from playaid.diagnostics import Mistake


def in_the_way(path: Path) -> Mistake:
    hint = "playaid never overwrites. Rename or move one of the two, or choose another folder."
    return Mistake("already-exists", f"`{path}` is already there.", hint)


@contextmanager
def adding(folder: Path, files: Mapping[str, bytes]) -> Iterator[Path]:
    """Gives the folder that holds the files, for a last look. If the block raises, nothing of them is left."""
    is_new = not os.path.lexists(folder)
    # A new folder is filled under another name, so that it appears whole even if the power fails.
    draft = folder.with_name(f".playaid.{os.getpid()}.part") if is_new else folder
    with ExitStack() as undo:
        with _writing(folder):
            _make_folder(draft, undo)
            for name, data in files.items():
                path = draft / name
                if not path.parent.resolve().is_relative_to(draft.resolve()):
                    message = f"`{path.parent}` is a link to somewhere outside the folder."
                    raise Mistake("outside-folder", message, "Make it an ordinary folder.")
                _make_folder(path.parent, undo)
                with path.open("xb") as file:
                    undo.callback(_remove, path)
                    file.write(data)
        if is_new:
            undo.callback(shutil.rmtree, draft, ignore_errors=True)
        yield draft
        if is_new:
            with _writing(folder):
                draft.rename(folder)
        undo.pop_all()


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError as error:
        raise in_the_way(Path(error.filename)) from None
    except OSError as error:
        hint = "Free some disk space, or choose a folder in which you may write."
        raise Mistake("unwritable-file", f"`{folder}` cannot be written: {error.strerror}.", hint) from None


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for path in (*reversed(folder.parents), folder):
        if not path.is_dir():
            path.mkdir()
            undo.callback(_remove, path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()
