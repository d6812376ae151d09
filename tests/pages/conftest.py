import pytest

from printed import BLUE, RED, png


@pytest.fixture(params=["typst", "css"])
def engine(request):
    return request.param


@pytest.fixture
def game(rule_set, engine):
    """A rule set with two pictures, for each engine in turn unless the test's file names one."""

    def made(rules, theme="", settings="", **files):
        pictures = {"red.png": png(RED), "blue.png": png(BLUE)}
        game = f"title: Mill\ntheme: {{engine: {engine}, {theme}}}\n{settings}"
        return rule_set({"game.yaml": game, "rules.md": rules, **pictures, **files})

    return made
