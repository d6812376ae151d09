import pytest

from marsh import copy_of_marsh


@pytest.fixture
def marsh(tmp_path):
    return copy_of_marsh(tmp_path)
