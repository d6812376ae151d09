import pytest

from browser import browser as browser
from browser import tab
from playaid.base.diagnostics import Findings
from playaid.site import publishing
from playaid.site.downloads import Downloads
from playaid.source.locations import Location


@pytest.fixture
def page(browser):
    """On a phone. It must log no error or warning."""
    with tab(browser, phone=True) as opened:
        yield opened
        assert opened.complaints == []


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Makes a site without its downloads, which take most of the time, and returns its folder."""
    monkeypatch.setattr(publishing, "build_downloads", lambda wanted, *_: [Downloads(Findings()) for _ in wanted])

    def made(*sets, out=tmp_path / "site", **options):
        return publishing.publish_site([Location.parse(its) for its in sets], out, **options).index.parent

    return made
