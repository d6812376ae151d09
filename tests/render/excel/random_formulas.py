"""Random formulas that are well typed, over the rule set in test_parity."""

import re

# A capital word in a shape stands for a formula of that type. V is the generator's variable, where there is one.
SHAPES = {
    "NUM": [
        *(f"(NUM {sign} NUM)" for sign in ["+", "-", "*", "+", "-", "/", "//", "%"]),
        *["floor(NUM)", "ceil(NUM)", "round(NUM)", "round(NUM, 1)", "abs(NUM)", "(-NUM)", "(SMALL ** 2)"],
        *["min(NUM, NUM)", "max(NUM, NUM, NUM)", "(NUM if TEST else NUM)", "(NUM if TEST else NUM)"],
        *["TROOP.cost", "TROOP.most", "TROOP.position", "len(MODS)", "lookup(weather, SMALL + 5).shift"],
        *["fight(troop=TROOP, extra=NUM).total", "fight(troop=TROOP, mods=MODS, uphill=TEST).total"],
        *['chance(dice("2d6") + NUM >= 8)', 'mean(max(dice("d4"), NUM))', 'chance(dice("d6") + NUM > dice("d6"))'],
        *["chance(lookup(weather, dice(weather_dice)).shift > NUM)", "sum(x * 2 for x in [NUM, NUM])"],
        *["(floor(amount * 210) + NUM)", "(ceil(amount * 210) - NUM)", "floor(NUM * 300)"],
        *["ranks[TROOP].rank", 'chance(card(1, deck="32").rank > NUM + 8)'],
    ],
    "TEST": [
        *(f"(NUM {sign} NUM)" for sign in ["<", "<=", ">", ">=", "==", "!="]),
        *["(TEST and TEST)", "(TEST or TEST)", "(not TEST)", "(TROOP == TROOP)", '(TROOP in ["spear", "bow"])'],
        *["TROOP.mounted", "(TROOP.beats == TROOP)", "(TROOP.beats == None)", "(TEXT == TEXT)", '("uphill" in MODS)'],
        *["(TEXT == TEXT)", "(TEXT != TEXT)", "(TEXT == None)", '(note == "")', '(TEXT in ["", "a b"])'],
        *["(DATE < DATE)", "(DATE >= DATE)", "(DATE == DATE)"],
        *[
            "(NUM in [1, 2, NUM])",
            '(SMALL in weather["rain"].roll)',
            "(TROOP.upkeep == NUM)",
            '("ford" in TROOP.fears)',
        ],
    ],
    "TROOP": ["(TROOP if TEST else TROOP)", "troops[TROOP.name]", "ranks[TROOP].row"],
    "TEXT": [
        *["TROOP.name", "(TEXT + TEXT)", "f'{troop}: {floor(amount)}'", "(TEXT if TEST else TEXT)"],
        *["f'[{note}] {day}'", "fight(troop=TROOP, cry=TEXT).cry"],
    ],
    "DATE": ["min(DATE, DATE)", "max(DATE, DATE)", "(DATE if TEST else DATE)"],
    "MODS": ["(MODS if TEST else MODS)", "TROOP.fears", "[m for m in mods if m.bonus < NUM]"],
    "SMALL": [],
}
LEAVES = {
    "NUM": ["1", "2", "3", "0.1", "0.7", "(1/3)", "points", "share", "floor(amount * 210)"],
    "SMALL": ["2", "3", "(-2)"],
    "TEST": ["True", "False", "night", '(note != "")'],
    "TROOP": ['troops["spear"]', 'troops["knight"]', "favourite"],
    "TEXT": ['"a*"', '"A*"', '"Spears"', '""', '"a b"', "motto"],
    "DATE": ["truce", "peace"],
    "MODS": ['troops["bow"].fears'],
}
OWN = {
    "NUM": ["amount", "amount", "size"],
    "TEST": ["ticked"],
    "TROOP": ["troop"] * 2,
    "TEXT": ["note"],
    "DATE": ["day"],
    "MODS": ["chosen"],
}
OF_A_LOG_ROW = {kind: [f"V.{name}" for name in names] for kind, names in OWN.items()} | {"SMALL": []}
OF_A_TROOP = {"NUM": ["V.cost", "V.most"], "TEST": ["V.mounted"], "TROOP": ["V"], "TEXT": ["V.name"]}
AGGREGATES = {
    "NUM": [
        "sum(NUM LOOP)",
        "sum(NUM LOOP)",
        "count(V LOOP)",
        "max((NUM LOOP), default=-1)",
        "min((NUM LOOP), default=9)",
        "last((NUM LOOP), default=0)",
        "largest((NUM LOOP), 2)",
    ],
    "TEST": ["any(TEST LOOP)", "all(TEST LOOP)"],
    "TROOP": ['last((TROOP LOOP), default="bow")'],
    "DATE": ["max((DATE LOOP), default=truce)", "min((DATE LOOP), default=peace)"],
}


def formula(random, kind, depth, leaves, sources, level=0):
    """`leaves` adds what the row or form holds; `sources` are the tables that a generator may go through."""
    if depth <= 0 or not SHAPES[kind]:
        return random.choice(leaves.get(kind) if leaves.get(kind) and random.random() < 0.75 else LEAVES[kind])
    shape = random.choice(SHAPES[kind])
    if kind in AGGREGATES and level < 2 and random.random() < 0.4:
        source, variable = random.choice(sources), f"v{level}"
        own = OF_A_TROOP if source == "troops" else OF_A_LOG_ROW
        leaves = {
            its: [*leaves.get(its, []), *(name.replace("V", variable) for name in own.get(its, []) * 2)]
            for its in LEAVES
        }
        condition = random.choice(["", " if TEST", " if TEST and TEST", " if TROOP == TROOP", " if TEXT == TEXT"])
        shape = random.choice(AGGREGATES[kind]).replace("LOOP", f"for V in {source}{condition}").replace("V", variable)
        level += 1
    elif "dice" in shape or "card" in shape:
        level = 2
    return re.sub(
        "|".join(SHAPES),
        lambda found: formula(random, found[0], depth - random.choice([1, 1, 2]), leaves, sources, level),
        shape,
    )
