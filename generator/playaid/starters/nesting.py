"""Which spec the inside of a setting follows. The specs cannot say: what they hold is read item by item.

`[spec]` is a list of such things, and `{"name": spec}` has one under each name. `{"short": spec}`
may also be written as one word, as `{"name": spec}` may.
"""

from typing import Any

from playaid.documents import kinds
from playaid.rules.layouts import HOLDERS
from playaid.source import schema as specs
from playaid.source.figures import FigureSpec, ShapeSpec
from playaid.source.layouts import BoxSpec, LayoutSpec
from playaid.source.steps import StepSpec
from playaid.source.themes import FontsSpec, ThemeSpec

BOXES = object()  # one box of a layout or a list of them, which may hold more
_IN_A_LAYER = {
    "values": {"name": specs.ValueSpec},
    "documents": {"name": specs.DocumentSpec},
    "examples": [specs.ExampleSpec],
    "rulings": [specs.RulingSpec],
}
NESTED: dict[tuple[type, str], Any] = {
    **{(layer, key): shape for layer in (specs.GameSpec, specs.AmendmentSpec) for key, shape in _IN_A_LAYER.items()},
    (specs.GameSpec, "theme"): ThemeSpec,
    (ThemeSpec, "fonts"): FontsSpec,
    (specs.TableSpec, "columns"): {"name": specs.ColumnSpec},
    (specs.TableSpec, "warnings"): [specs.WarningSpec],
    (specs.TableSpec, "terms"): specs.TermsSpec,
    (specs.CalculatorSpec, "inputs"): {"name": specs.InputSpec},
    (specs.CalculatorSpec, "outputs"): {"name": specs.FieldSpec},
    (specs.CalculatorSpec, "warnings"): [specs.WarningSpec],
    **{(kind.spec, key): shape for kind in kinds().values() for key, shape in kind.nested.items()},
    **{(LayoutSpec, face): BOXES for face in ("front", "back", "counter")},
    **{(BoxSpec, holder): BOXES for holder in HOLDERS},
    (FigureSpec, "shapes"): [ShapeSpec],
    (FigureSpec, "steps"): [{"short": StepSpec}],
}
