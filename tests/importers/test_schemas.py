import json
import re
from functools import cache

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from playaid.documents import kinds
from playaid.importers.club_files import import_files
from playaid.importers.editor_schemas import json_schema, schema_name
from playaid.importers.starters import new_rule_set
from support import FORD, GAMES, ROOT, write


def read(text):
    """As an editor does, to which a date is a string."""
    return json.loads(json.dumps(YAML(typ="safe").load(text), default=str))


@cache
def validator(name):
    Draft7Validator.check_schema(json_schema(name))
    return Draft7Validator(json_schema(name))


def faults(name, text):
    return [error.message for error in validator(name).iter_errors(read(text))]


@pytest.mark.parametrize("game", [FORD, *sorted(GAMES.iterdir())], ids=lambda path: path.name)
def test_shipped_games_are_valid(game):
    names = {path: schema_name(path.relative_to(game).as_posix()) for path in game.rglob("*.yaml")}
    current = {path: name for path, name in names.items() if "releases" not in path.parts}
    found = {path: faults(name, path.read_text(encoding="utf-8")) for path, name in current.items()}
    assert len(found) > 5
    assert {path: its for path, its in found.items() if its} == {}


@pytest.mark.parametrize(
    ("name", "text", "right", "wrong"),
    [
        ("game", "{title: A, language: en}", "language", "langage"),
        ("game", "{title: 1.0, values: {a: 1, b: {value: 2, label: B}}}", "label", "lable"),
        ("game", "{title: A, theme: {fonts: {text: a.ttf}}}", "text", "txt"),
        ("game", "{title: A, documents: {a: sheet, b: {kind: sheet, text: a.md}}}", "kind: sheet", "kind: shet"),
        ("game", "{title: A, documents: {a: {kind: sheet, sides: 1}}}", "sides", "index"),
        ("game", "{title: A, documents: {a: {kind: cards, table: b, size: poker, back: {body: c}}}}", "body", "bdy"),
        ("game", "{title: A, examples: [{says: a, formula: =1, is: 1}]}", "is", "iz"),
        ("amendment", "{title: A, kind: erratum, documents: {a: {sides: 2}}}", "sides", "side"),
        ("table", "{columns: {a: [b], c: {type: text, optional: oui}}}", "optional", "optionnal"),
        ("calculator", "{outputs: {a: =1}, warnings: [{when: =a, say: b}]}", "when", "wen"),
        ("figure", "{shapes: [{circle: [0, 0], size: 2}]}", "circle", "cercle"),
    ],
)
def test_a_misspelt_key_is_not_valid(name, text, right, wrong):
    assert faults(name, text) == []
    assert faults(name, text.replace(right, wrong))


def settings_in(schema):
    if isinstance(schema, dict) and schema.get("type") and "allOf" not in schema and "additionalProperties" in schema:
        yield from schema.get("properties", {}).items()
    for inner in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from settings_in(inner)


@pytest.mark.parametrize("kind", kinds())
def test_each_kind_of_document_has_just_its_own_settings(kind):
    choices = json_schema("game")["properties"]["documents"]["additionalProperties"]["allOf"]
    (its,) = (choice["then"] for choice in choices if choice["if"]["properties"]["kind"]["const"] == kind)
    assert set(its["properties"]) == {field.alias or name for name, field in kinds()[kind].spec.model_fields.items()}


def test_the_manuals_files_are_valid():
    pages = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    files = re.findall(r'^```yaml title="[^/"]+/(.*?)"\n(.*?)^```$', pages, re.DOTALL | re.MULTILINE)
    assert len(files) > 15
    assert [(path, found) for path, text in files if (found := faults(schema_name(path), text))] == []


@pytest.mark.parametrize("name", ["game", "amendment", "table", "calculator", "figure"])
def test_every_setting_is_described_in_both_languages(name):
    """A new setting gets its words in templates/starters/settings.yaml."""
    english, french = (list(settings_in(json_schema(name, language))) for language in ("en", "fr"))
    assert len(english) > 10
    same = [
        key
        for (key, en), (_, fr) in zip(english, french, strict=True)
        if en.get("description") == fr.get("description")
    ]
    assert same == []


def test_each_yaml_file_points_to_a_schema_that_it_follows(tmp_path):
    new_rule_set(tmp_path / "sets" / "en")
    new_rule_set(tmp_path / "sets" / "fr", language="fr")
    new_rule_set(tmp_path / "sets" / "like", like="champs-de-bataille")
    import_files([write(tmp_path, {"u.csv": "name,cost,no\nA,1,\nB,,2\n"}) / "u.csv"], tmp_path / "sets" / "imported")
    paths = [path for path in (tmp_path / "sets").rglob("*.yaml") if "releases" not in path.parts]
    assert len(paths) > 20
    for path in paths:
        text = path.read_text(encoding="utf-8")
        relative = re.match(r"# yaml-language-server: \$schema=(\.\S+)\n", text)[1]
        schema = json.loads((path.parent / relative).read_text(encoding="utf-8"))
        if "like" not in path.parts:  # it has been validated above
            Draft7Validator(schema).validate(read(text))
