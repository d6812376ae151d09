"""A workbook's app, driven as a player does."""

import csv

from playaid.site.tools.saves import save_fragment

_VISIBLE_AT_ONCE = """(it) => {
  const box = it.getBoundingClientRect(), [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return it.contains(document.elementFromPoint(x, y)) && Math.min(box.width, box.height) >= 44 && [x, y];
}"""


def records_in(folder):
    """A folder of CSV files, by table."""
    tables = {}
    for path in folder.glob("*.csv"):
        with path.open(encoding="utf-8", newline="") as file:
            rows = [row.items() for row in csv.DictReader(file)]
        tables[path.stem] = [{name: "yes" if cell == "x" else cell for name, cell in row if cell} for row in rows]
    return tables


class App:
    def __init__(self, page, path):
        self.page, self.path, self.taps = page, path, 0

    def open(self, tables=None, values=None):
        """Afresh, with these entries if any are given."""
        if tables or values:
            about = {"game": self.path.parents[1].name, "document": self.path.stem.removeprefix("play-")}
            self.page.goto("about:blank")
            save = {"playaid": 1, **about, "tables": tables or {}, "values": values or {}}
            self.page.goto(self.path.as_uri() + save_fragment(save))
            self.page.wait_for_function("() => !location.hash && localStorage.length")
        self.page.goto("about:blank")
        self.page.goto(self.path.as_uri())
        return self

    @property
    def screen(self):
        return self.page.get_attribute("#tool", "data-screen")

    def go(self, title):
        tab = self.page.locator(".tabs").get_by_role("button", name=title, exact=True)
        if tab.count():
            return tab.click()
        self.page.locator(".tabs button").last.click()
        return self.page.locator(".screen-menu").get_by_role("button", name=title, exact=True).last.click()

    def tap(self, target):
        """Only what is in view as the page stands, and large enough for a thumb."""
        point = target.evaluate(_VISIBLE_AT_ONCE)
        assert point, f"{target} is out of reach"
        is_firefox = self.page.context.browser.browser_type.name == "firefox"  # which makes no click of a touch
        (self.page.mouse.click if is_firefox else self.page.touchscreen.tap)(*point)
        self.taps += 1

    def press(self, words):
        self.page.locator("#tool").get_by_role("button", name=words).first.click()

    def field(self, name):
        return self.page.locator(f".screen [data-field={name}]")

    def choice(self, name, cell):
        return self.field(name).locator(f'label:has([value="{cell}"])')

    def set(self, **cells):
        for name, cell in cells.items():
            if self.choice(name, cell).count():
                self.choice(name, cell).click()
            elif self.field(name).locator("select").count():
                self.field(name).locator("select").select_option(cell)
            else:
                self.field(name).locator("input").fill(cell)

    @property
    def submit(self):
        return self.page.locator(".dock button:not([type=button])")

    def add(self, **cells):
        self.set(**cells)
        self.submit.click()

    def undo(self):
        self.page.locator(".undo-key").click()

    def edit(self, number):
        self.page.locator(f".opener:has(.place:text-is('{number}'))").click()

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_text_contents()]

    @property
    def fields(self):
        """Those that are not folded away."""
        return self.page.eval_on_selector_all(".row-fields > :not([hidden])", "all => all.map(it => it.dataset.field)")

    @property
    def rows(self):
        return self.texts(".entered .headline")

    def results(self, within):
        script = "all => Object.fromEntries(all.map(it => [it.dataset.column, it.dataset.value]))"
        return self.page.locator(within).first.locator("[data-column]").evaluate_all(script)

    def table(self, name):
        """By key, in the order shown."""
        script = """all => all.map(row => [row.dataset.key,
          Object.fromEntries([...row.querySelectorAll("td")].map(it => [it.dataset.column, it.dataset.value]))])"""
        return dict(self.page.eval_on_selector_all(f"[data-table={name}] tbody tr", script))

    def exported(self):
        """The path of the current save, exported."""
        self.page.locator(".tabs button").last.click()
        self.page.locator(".to-games").click()
        with self.page.expect_download() as download:
            self.press("Export")
        return download.value.path()
