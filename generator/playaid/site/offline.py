from collections.abc import Mapping

from playaid.site.html_pages import GameSite


def offline_files(files: Mapping[str, bytes], sites: Mapping[str, GameSite]) -> dict[str, bytes]:
    return {}
