"""Re-rolls, explosions and chained pools, against dice thrown one at a time in every way that they can fall."""

import random
import time
from collections import Counter
from fractions import Fraction
from operator import ge, gt, le, lt

import pytest
from typer.testing import CliRunner

from playaid import PlayaidError, check_rules, evaluate_formulas
from playaid.cli.main import app

TESTS = {">=": ge, ">": gt, "<=": le, "<": lt}


class OutOfFaces(Exception):
    pass


def enumerated(play):
    """The odds of `play(throw)`. It is played again for each series of faces that `throw(sides)` can give it."""
    odds, pending = Counter(), [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        left = list(faces)

        def throw(sides, left=left):
            if not left:
                raise OutOfFaces(sides)
            return left.pop(0)

        try:
            odds[play(throw)] += chance
        except OutOfFaces as wanted:
            pending += [((*faces, face), chance / wanted.args[0]) for face in range(1, wanted.args[0] + 1)]
    return dict(odds)


class Roll:
    """Dice chosen at random: how a formula writes them, and how a player rolls them."""

    def __init__(self, chance, count, *, has_target, may_explode=True):
        self.count, self.sides = count, chance.choice([2, 3, 4] if count < 3 else [2])
        self.explosions = chance.choice([None, None, 0, 1, 1]) if may_explode else None
        self.test = chance.choice([">=", ">"] if self.explosions is not None else list(TESTS)) if has_target else ""
        self.target = chance.randint(0, self.sides + (1 if self.explosions is None else -1))
        self.reroll = chance.choice([None, 1, [1, 2], self.sides, *["failures", "successes"] * has_target])
        self.keep = "" if has_target else chance.choice(["", "kh", "kl"])
        self.kept = chance.randint(1, count)

    def die(self):
        kept = f"{self.keep}{self.kept}" if self.keep else ""
        return f"d{self.sides}{'!' * (self.explosions is not None)}{kept}{self.test and f'{self.test}{self.target}'}"

    def settings(self):
        given = {"reroll": self.reroll, "explosions": self.explosions}
        return "".join(f", {name}={value!r}" for name, value in given.items() if value is not None)

    def hits(self, face):
        return TESTS[self.test](face, self.target)

    def face(self, throw):
        face = throw(self.sides)
        if isinstance(self.reroll, str):
            again = self.hits(face) == (self.reroll == "successes")
        else:
            again = face in self.reroll if isinstance(self.reroll, list) else face == self.reroll
        return throw(self.sides) if again else face

    def one(self, throw):
        faces = [self.face(throw)]
        while faces[-1] == self.sides and len(faces) <= (self.explosions or 0):
            faces.append(self.face(throw))
        return sum(map(self.hits, faces)) if self.test else sum(faces)

    def play(self, throw):
        dice = sorted(self.one(throw) for _ in range(self.count))
        return sum({"": dice, "kh": dice[-self.kept :], "kl": dice[: self.kept]}[self.keep])


def assert_odds(folder, roll, expected):
    """The chances add up to one, so no other result can come up."""
    found = evaluate_formulas(folder, [f"mean({roll})", *(f"chance({roll} == {result})" for result in expected)])
    assert list(map(Fraction, found)) == [sum(a * b for a, b in expected.items()), *expected.values()], roll


@pytest.mark.parametrize("seed", range(60))
def test_one_pool(rule_set, seed):
    chance = random.Random(seed)
    roll = Roll(chance, chance.randint(1, 3), has_target=seed % 2 == 0)
    assert_odds(rule_set({}), f'dice("{roll.count}{roll.die()}"{roll.settings()})', enumerated(roll.play))


@pytest.mark.parametrize("seed", range(40))
def test_hit_wound_save_in_each_spelling(rule_set, seed):
    chance = random.Random(seed)
    hit, wound = Roll(chance, 2, has_target=True), Roll(chance, 1, has_target=seed % 3 > 0)
    save = Roll(chance, 1, has_target=True, may_explode=False)
    wound.keep = ""

    def after(odds, each):
        """Stage by stage, and die by die, since all the series of faces together would be millions."""
        result, pool = Counter(), {0: 1}
        for count in range(max(odds) + 1):
            result.update({total: odds[count] * its for total, its in pool.items() if count in odds})
            before, pool = pool, Counter()
            for total, so_far in before.items():
                pool.update({total + scored: so_far * its for scored, its in each.items()})
        return dict(result)

    wounds = after(enumerated(hit.play), enumerated(wound.play))
    hits = f'dice("2{hit.die()}"{hit.settings()})'
    chained = f'{hits}.then("{wound.die()}"{wound.settings()})'
    inside = hits.replace('"', "'")
    for spelling in (
        chained,
        f'dice("{wound.die()}", count={hits}{wound.settings()})',
        f'dice(f"{{{inside}}}{wound.die()}"{wound.settings()})',
    ):
        assert_odds(rule_set({}), spelling, wounds)
    unsaved = after(wounds, enumerated(lambda throw: 1 - save.play(throw)))
    assert_odds(rule_set({}), f'{chained}.unless("{save.die()}"{save.settings()})', unsaved)


def test_a_whole_attack_thrown_die_by_die(rule_set):
    def attack(throw):
        hits = sum((throw(3) if (face := throw(3)) == 1 else face) >= 2 for _ in range(throw(2)))
        wounds = sum(throw(2) >= 2 for _ in range(hits))
        return sum(throw(2) + 1 for _ in range(sum(throw(3) < 3 for _ in range(wounds))))

    roll = 'dice("d2").then("d3>=2", reroll=1).then("d2>=2").unless("d3>=3").then("d2+1")'
    assert_odds(rule_set({}), roll, enumerated(attack))


@pytest.mark.parametrize(
    ("roll", "play"),
    [
        ('dice("d6!")', lambda throw: next(6 * at + face for at in range(10) if (face := throw(6)) < 6 or at == 9)),
        ("dice(f\"{dice('d3')}d4kh1+1\")", lambda throw: max(throw(4) for _ in range(throw(3))) + 1),
        ("dice(f\"d{dice('d3')}\")", lambda throw: throw(throw(3))),
        ('min(dice("d4"), 2).then("d2")', lambda throw: sum(throw(2) for _ in range(min(throw(4), 2)))),
        ('(dice("d2") + dice("d2")).then("2")', lambda throw: 2 * (throw(2) + throw(2))),
        ('dice("d2-2", count=3)', lambda throw: throw(2) + throw(2) + throw(2) - 6),
        (
            'dice("d4-d2", reroll=4)',
            lambda throw: (throw(4) if (face := throw(4)) == 4 else face) - throw(2),
        ),
    ],
)
def test_other_shapes(rule_set, roll, play):
    assert_odds(rule_set({}), roll, enumerated(play))


@pytest.mark.parametrize(
    ("roll", "same"),
    [
        ('"5d6 ≥ 4"', '"5d6>=4"'),
        ('"5D6>=4+"', '"5d6>=4"'),
        ('f"2d6+{-1}"', '"2d6-1"'),
        ('f"2d6>={-1}"', '"2d6>=1"'),
        ('"5d6>=4", reroll="Ones"', '"5d6>=4", reroll=1'),
        ('"5d6>=4", reroll="1, 2"', '"5d6>=4", reroll=[1, 2]'),
        ('"5d6>=4", reroll="misses"', '"5d6>=4", reroll=[1, 2, 3]'),
        ('"5d6>=4", reroll="failures" if 1 > 2 else 1', '"5d6>=4", reroll=1'),
        *((f'"5d6>=4", reroll={none}', '"5d6>=4"') for none in ("None", "0", "[]", '"none"', '""')),
    ],
)
def test_as_wargamers_type_it(rule_set, roll, same):
    one, other = evaluate_formulas(rule_set({}), [f"mean(dice({its}) ** 2)" for its in (roll, same)])
    assert one == other


@pytest.mark.parametrize(
    ("roll", "code", "said"),
    [
        ('dice("6")', "bad-dice", "2d6+1"),
        ('dice("d6!!")', "bad-dice", "One !"),
        ('dice("5d6>=4!")', "bad-dice", "5d6!>=4"),
        ('dice("5d6 4+")', "bad-dice", "written with >="),
        ('dice("5d6<4+")', "bad-dice", "not dice notation"),
        ('dice("5d6r1")', "bad-dice", "reroll=1"),
        ('dice("5d6kh2>=4")', "bad-dice", "either kept"),
        ('dice("{n}d6")', "bad-dice", "f before the quotes"),
        ('dice(f"{5/2}d6")', "bad-dice", "floor()"),
        ('dice("d1!")', "bad-dice", "two faces"),
        ('dice("5d6!<3")', "bad-dice", "cannot explode"),
        ('dice("d6!>=8")', "bad-dice", 'chance(dice("d6!") >= 8)'),
        ('dice("d6", explosions=1)', "bad-dice", "Add a !"),
        ('dice("d6!", explosions=21)', "bad-argument", "0 to 20"),
        ('dice("2d6", reroll="failures")', "bad-argument", "no target"),
        ('dice("2d6", reroll=7)', "bad-argument", "a face 7"),
        ('dice("d66", reroll=[11, 1])', "bad-argument", "a face 1 "),
        ('dice("2d6", reroll=1.5)', "bad-argument", "a face 3/2"),
        ('dice("2d6>=4", reroll="faliures" if 1 > 2 else 1)', "bad-argument", 'reroll="failures"'),
        ('dice("2d6", reroll=(1, 2))', "bad-argument", "reroll=[1, 2]"),
        ('dice("2d6", reroll=True)', "wrong-type", "reroll=1 if True else None"),
        ('dice("2d6", reroll=["ones"])', "wrong-type", "reroll=[1, 2]"),
        ('dice("2d6", rerolls=1)', "bad-argument", "`reroll`"),
        ('dice("d6").then(dice("d6"))', "wrong-type", '.then("d6>=4")'),
        ('"2d6".then("d6>=4")', "wrong-type", 'dice("2d6")'),
        ('dice("2d6>=3 then d6>=4")', "bad-dice", '.then("d6>=4")'),
        ('dice("d6").then()', "bad-argument", '.then("d6>=4")'),
        ('dice("d6").unless("d6")', "bad-dice", "one die and its target"),
        ('dice("d6").unless("2d6>=7")', "bad-dice", "one die and its target"),
        ('dice("d6-2").then("d6")', "bad-dice", 'max(0, dice("d6-2"))'),
        ('(dice("d6") / 2).then("d6")', "bad-dice", "floor("),
        ('dice("d6", count=-1)', "bad-dice", "no number of dice"),
        ('card(1).rank.then("d6")', "wrong-type", "cannot say which dice"),
    ],
)
def test_mistakes(rule_set, roll, code, said):
    with pytest.raises(PlayaidError) as raised:
        evaluate_formulas(rule_set({}), [f"mean({roll})"])
    (found,) = raised.value.diagnostics
    assert found.code == code
    assert said in f"{found.message} {found.hint}"


def test_a_mistake_is_found_in_a_calculator_that_nothing_calls(rule_set):
    calculator = 'inputs: {n: integer}\noutputs:\n  hits: =mean(dice(f"{n}d6>=4", reroll="fails"))\n'
    found = check_rules(rule_set({"calculators/c.yaml": calculator}))
    assert ("bad-argument", "calculators/c.yaml", 3) in [(its.code, its.file, its.line) for its in found]


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ('mean(dice("d6>=4", count=101))', "100 dice"),
        ('mean(dice("100d6").then("d6>=4"))', "400 where a roll"),
        ('mean(dice("40d10").then("d6"))', "highest total of 2000"),
        ('mean(dice("40d6!"))', "explosions=2"),
        ('mean(dice("20d20!kh20"))', "explosions=2"),
        ('mean(dice("d999999>=4"))', "2000"),
        (
            'mean(dice("40d10").then("d1999>=5", reroll=1).then("d1997>=5", reroll=1).then("d1993>=5", reroll=1))',
            "digits",
        ),
        ('chance(dice("30d6!>=3").then("d6>=2").unless("d6>=6") > 3)', "explosions=2"),
    ],
)
def test_too_many_dice_are_refused_quickly(rule_set, formula, said):
    started = time.process_time()
    with pytest.raises(PlayaidError) as raised:
        evaluate_formulas(rule_set({}), [formula])
    (found,) = raised.value.diagnostics
    assert found.code == "limit"
    assert said in f"{found.message} {found.hint}"
    assert time.process_time() - started < 5


def test_a_hundred_shots_are_exact(rule_set):
    roll = 'dice("100d6>=3", reroll=1).then("d6>=4", reroll="failures").unless("d6>=5")'
    each = Fraction(7, 9) * Fraction(3, 4) * Fraction(2, 3)
    found = evaluate_formulas(rule_set({}), [f"mean({roll})", f"chance({roll} == 0)"])
    assert list(map(Fraction, found)) == [100 * each, (1 - each) ** 100]


def test_explaining_states_the_cut_off_however_deep_the_dice_lie(rule_set):
    values = "".join(f"  v{at + 1}: =v{at}\n" for at in range(9))
    others = '  once: =mean(dice("d8!", explosions=1))\n  plain: =mean(dice("d6"))\n'
    folder = rule_set({"game.yaml": f'title: T\nvalues:\n  v0: =mean(dice("d6!"))\n{values}{others}'})

    def cut_offs(formula):
        said = CliRunner().invoke(app, ["eval", str(folder), formula, "--explain"]).output
        return [line.partition(".")[0] for line in said.splitlines() if "Cut-off" in line]

    assert cut_offs("v9") == ['Cut-off: in "d6!", a die explodes at most 9 times']
    assert cut_offs("once") == ['Cut-off: in "d8!", a die explodes at most once']
    assert cut_offs("plain") == []
