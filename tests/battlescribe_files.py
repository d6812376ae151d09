"""Writing BattleScribe's XML, and the same as New Recruit's JSON."""

import json
import re
from xml.etree.ElementTree import fromstring

STATS = '<characteristics><characteristic name="M">{}</characteristic></characteristics>'


def cost(points, name="pts"):
    return f'<costs><cost name="{name}" typeId="{name}" value="{points}"/></costs>'


def limits(scope="parent", **bounds):
    each = (
        f'<constraint id="{k}" type="{k}" field="selections" scope="{scope}" value="{v}"/>' for k, v in bounds.items()
    )
    return f"<constraints>{''.join(each)}</constraints>"


def entry(name, *parts, type="upgrade", hidden="false"):
    inside = "".join(parts)
    its = f'<selectionEntry id="{name}" name="{name}" type="{type}" hidden="{hidden}">{inside}</selectionEntry>'
    return f"<selectionEntries>{its}</selectionEntries>"


def group(name, *parts):
    its = f'<selectionEntryGroup id="{name}" name="{name}">{"".join(parts)}</selectionEntryGroup>'
    return f"<selectionEntryGroups>{its}</selectionEntryGroups>"


def shared(*entries):
    return "".join(entries).replace("selectionEntries>", "sharedSelectionEntries>")


def link(target, *parts, hidden="false"):
    return f'<entryLinks><entryLink targetId="{target}" hidden="{hidden}">{"".join(parts)}</entryLink></entryLinks>'


def modifier(field, value, type="set", *, conditional=False):
    condition = "<conditions><condition/></conditions>" * conditional
    return f'<modifiers><modifier type="{type}" field="{field}" value="{value}">{condition}</modifier></modifiers>'


def profile(name, kind, move):
    return f'<profiles><profile name="{name}" typeName="{kind}">{STATS.format(move)}</profile></profiles>'


def catalogue(*parts, name="North", root="catalogue"):
    space = f'xmlns="http://www.battlescribe.net/schema/{root}Schema"'
    system = 'gameSystemId="System"' * (root == "catalogue")
    return f'<{root} {space} id="{name}" name="{name}" {system}>{"".join(parts)}</{root}>'


def roster(*selections, total="", force=""):
    force = f'<force name="Main">{force}<selections>{"".join(selections)}</selections></force>'
    return f'<roster name="Mine">{total}<forces>{force}</forces></roster>'


def selection(name, points, *inside, number=1, type="unit"):
    inner = f"<selections>{''.join(inside)}</selections>"
    return f'<selection name="{name}" number="{number}" type="{type}">{inner}{cost(points)}</selection>'


def as_json(xml):
    """A list is an array, a wording is a string, and any other text is under `$text`."""

    def value(text):
        return json.loads(text) if re.fullmatch(r"true|false|-?[1-9]\d*(\.\d+)?", text) else text

    def converted(element):
        if element.tag in ("description", "customNotes", "comment"):
            return element.text
        if element.tag.endswith("s"):
            return list(map(converted, element))
        own = {key: value(its) for key, its in element.items()} | (
            {"$text": value(element.text)} if element.text else {}
        )
        lists = {}
        for child in reversed(element):  # the order of keys means nothing
            lists[child.tag] = converted(child) + lists[child.tag] if child.tag in lists else converted(child)
        return lists | own

    root = fromstring(re.sub(r' xmlns="[^"]*"', "", xml))
    return json.dumps({root.tag: converted(root)}, ensure_ascii=False)
