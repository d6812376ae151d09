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


def constraint(type, value, scope="parent", field="selections", **more):
    settings = "".join(f' {key}="{its}"' for key, its in more.items())
    its = f'<constraint id="{type}" type="{type}" field="{field}" scope="{scope}" value="{value}"{settings}/>'
    return f"<constraints>{its}</constraints>"


def condition(type, value, child="model", scope="self", field="selections"):
    its = f'<condition type="{type}" value="{value}" childId="{child}" scope="{scope}" field="{field}"/>'
    return f"<conditions>{its}</conditions>"


def repeat(step=1, child="model", scope="parent", field="selections"):
    return f'<repeats><repeat value="{step}" repeats="1" childId="{child}" scope="{scope}" field="{field}"/></repeats>'


def when(test, field, value, type="set"):
    return modifier(field, value, type).replace("</modifier>", f"{test}</modifier>")


def category(name, *parts, primary="true"):
    its = f'<categoryLink targetId="{name}" name="{name}" primary="{primary}">{"".join(parts)}</categoryLink>'
    return f"<categoryLinks>{its}</categoryLinks>"


def rule(name, text):
    return f'<rules><rule name="{name}"><description>{text}</description></rule></rules>'


def force(name, *parts):
    return f'<forceEntries><forceEntry id="{name}" name="{name}">{"".join(parts)}</forceEntry></forceEntries>'


def system(*parts, points=-1):
    kinds = f'<costTypes><costType id="pts" name="pts" defaultCostLimit="{points}"/></costTypes>'
    return catalogue(kinds, *parts, name="System", root="gameSystem")


def models(name, points, least, most, *parts):
    return entry(name, cost(points), limits(min=least, max=most), *parts, type="model")


def option(name, points, *parts, most=1):
    return entry(name, cost(points), limits(max=most), *parts)


def great_host():
    """A catalogue of 120 units and its game system. `Spears 7` costs 11 a model, and `Riders 7` 57, or 107 from 6."""
    units = []
    for at in range(40):
        shield = option("Shield", 1, rule("Shield", "Saves on a six.")).replace(
            " hidden=", ' collective="true" hidden='
        )
        men = models(f"Spearman {at}", 4 + at, 10, 30, profile(f"Spearman {at}", "Model", 4), shield)
        arms = (
            option(f"{name} {at % 5}", points, profile(name, "Weapon", points))
            for name, points in (("Axe", 3), ("Lance", 6))
        )
        riders = models(f"Rider {at}", 0, 5, 10, profile(f"Rider {at}", "Model", 8))
        band = when(condition("greaterThan", 5), "pts", 100 + at)
        lord = [
            cost(60 + at),
            limits("roster", max=1),
            profile(f"Lord {at}", "Model", 5),
            rule("Proud", "Never refuses a duel."),
            group("Arms", limits(max=1), *arms),
        ]
        units += [
            entry(f"Lord {at}", category("Lords"), *lord, link("Crown"), type="model"),
            entry(f"Spears {at}", category("Core"), men, option("Flag", 10), type="unit"),
            entry(f"Riders {at}", category("Rare"), cost(50 + at), band, riders, type="unit"),
        ]
    crown = option("Crown", 25, limits("roster", max=1), rule("Crowned", "Friends never flee."))
    share = constraint("min", 25, field="pts", percentValue="true")
    host = force(
        "Host", category("Lords", limits(min=1, max=2)), category("Core", share), category("Rare", limits(max=2))
    )
    return {"host.cat": catalogue(*units, shared(crown)), "system.gst": system(host, points=1000)}
