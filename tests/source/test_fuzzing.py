"""Damaged files give messages, never a traceback."""

import random

import pytest

from source.fuzzing import SAMPLES, check_with, damaged

# What longer runs have found: the sample, the text, and the code that it must get.
FOUND = [
    ("calculator", "inputs: {t: troops, n: integer}\noutputs:\n  y:\n", "schema"),
]


def errors(found):
    return {its.code for its in found if its.severity == "error"}


@pytest.mark.parametrize("name", SAMPLES)
def test_seeded_damage(tmp_path, name):
    chance, sound = random.Random(name), SAMPLES[name][1]
    assert errors(check_with(tmp_path, name, sound)) == set()
    assert any([errors(check_with(tmp_path, name, damaged(sound, chance))) for _ in range(25)])  # noqa: C419


@pytest.mark.parametrize(("name", "text", "code"), FOUND)
def test_what_was_found(tmp_path, name, text, code):
    assert code in errors(check_with(tmp_path, name, text))
