// A calculator's own page, whose address holds its inputs.
import { element, fill } from "../dom.js";
import { entriesRead } from "../tools/entries_read.js";
import { failed } from "../tools/results.js";
import { isPlace, readAddress, writeAddress } from "./address.js";
import { calculatorForm } from "./form.js";
import { isNeeded } from "./inputs.js";

const MOST_FAULTS = 3;

export function mountCalculator(host, rules, settings) {
  const [cells, { inputs }] = [new Map(), rules.calculators.get(settings.calculator)];
  const entries = entriesRead(
    rules,
    settings,
    cells,
    () => {
      form.update(entries.world);
      keep();
    },
    inputs,
  );
  const fields = new Map([...inputs, ...entries.fields]);
  const faults = element("div", { className: "address-faults", role: "alert" });

  function keep() {
    fill(faults);
    writeAddress(cells, fields);
  }

  function refresh() {
    entries.refresh();
    form.update(entries.world);
  }

  function takeAddress() {
    const found = readAddress(location.hash, entries.world, fields);
    cells.clear();
    for (const [name, cell] of found.cells) cells.set(name, cell);
    // A link that leaves out an input with no default is as incomplete as it is to `eval`, so the page asks for it.
    if ([...inputs.keys()].some((name) => cells.has(name)))
      for (const [name, field] of inputs) if (isNeeded(field) && !cells.has(name)) cells.set(name, "");
    fill(
      faults,
      found.faults.slice(0, MOST_FAULTS).map((fault) => element("p", {}, failed(fault))),
    );
  }

  function changed() {
    if (!cells.size) refresh(); // it has been reset, entry values and all
    keep();
  }

  takeAddress();
  entries.refresh();
  const form = calculatorForm(entries.world, settings.calculator, cells, changed, {
    isPinned: true,
    more: entries.controls,
  });
  fill(host, faults, entries.notice, form);
  addEventListener("hashchange", () => {
    if (isPlace(location.hash)) return writeAddress(cells, fields);
    takeAddress();
    refresh();
  });
}
