"""What game.yaml says of the rule set as a whole."""

from playaid.diagnostics import Findings, PlayaidError
from playaid.rules.model import About
from playaid.rules.prose import Picture, Prose
from playaid.source.files import Folder
from playaid.source.markdown import read_line
from playaid.source.raw import Pairs, Text
from playaid.source.schema import GameSpec, validate
from playaid.source.themes import read_theme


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
        read_theme(spec.theme, folder, findings),
    )
