// The rows of an entry table, newest first, a page at a time.
import { button, element, fill } from "../dom.js";
import { cellsIn } from "../engine/entered.js";
import { ID } from "../entries/saves.js";
import { failed, warningList, warningsOf } from "../tools/results.js";
import { say } from "../tools/words.js";
import { facts, headline, resultsIn } from "./facts.js";
import { labelIn } from "./form.js";

export const PAGE = 30;

/** In few words. One that does not count shows as it was typed. */
export function wordsFor(book, plan, place) {
  const row = book.rowAt(place);
  const words = row
    ? headline(book.world, row, plan)
    : cellsIn(book.records[place])
        .flatMap(([, cell]) => cell)
        .join(" · ");
  return words || say("ledger row", { number: place + 1 });
}

/** `{ element, show(book, marked), reveal(place), focus(id) }`. At first it shows the `first` newest rows. */
export function rowList(table, plan, first, open) {
  const [heading, items, pager] = [
    element("h3"),
    element("ol", { className: "entered", reversed: true }),
    element("div", { className: "pager" }),
  ];
  const whole = element("section", {}, heading, items, pager);
  let [page, book, marked] = [null, null, null]; // pages count from the newest

  function item(place) {
    const [record, row] = [book.records[place], book.rowAt(place)];
    const opener = button(
      [
        element("span", { className: "place" }, place + 1),
        " ",
        element("span", { className: "headline", dir: "auto" }, wordsFor(book, plan, place)),
        " ",
        row && facts(book.world, row, resultsIn(table, plan)),
      ],
      () => open(record[ID]),
      {
        className: "opener",
        title: say("ledger edit"),
        "data-id": record[ID],
        "aria-current": record[ID] === marked || null,
      },
    );
    const warnings = row
      ? warningsOf(book.world, row)
      : [[say("ledger left out"), " ", failed(book.faults.get(record))]];
    return element("li", {}, opener, warningList(warnings));
  }

  function pageName(at) {
    const last = book.records.length - at * PAGE;
    const [field, turn] = [table.columns.get(table.turn), table.turn && book.cellIn(book.rowAt(last - 1), table.turn)];
    return `${last}–${Math.max(1, last - PAGE + 1)}${turn ? ` (${labelIn(plan, field)} ${turn})` : ""}`;
  }

  function turnTo(wanted, isKeepingFocus = false) {
    const next = page === null ? first : 0;
    page = wanted;
    draw();
    (isKeepingFocus ? pager.querySelector("select") : items.children[next].firstChild).focus();
  }

  function draw() {
    const [size, pages] = [book.records.length, Math.ceil(book.records.length / PAGE)];
    if (page >= pages) page = Math.max(0, pages - 1);
    const last = size - (page ?? 0) * PAGE;
    const count = Math.min(last, page === null ? first : PAGE);
    whole.hidden = !size;
    fill(heading, say("ledger rows", { number: size }));
    items.start = last;
    fill(
      items,
      Array.from({ length: count }, (_, at) => item(last - 1 - at)),
    );
    if (page === null && first < PAGE)
      return void fill(pager, count < size && button(say("ledger older"), () => turnTo(0)));
    const at = page ?? 0;
    const options = Array.from({ length: pages > 1 ? pages : 0 }, (_, its) =>
      element("option", { value: its, selected: its === at }, pageName(its)),
    );
    fill(
      pager,
      pages > 1 && [
        element(
          "select",
          { "aria-label": say("ledger page"), onchange: (event) => turnTo(Number(event.target.value), true) },
          options,
        ),
        button(say("ledger newer"), () => turnTo(at - 1), { disabled: at === 0 }),
        button(say("ledger older"), () => turnTo(at + 1), { disabled: at === pages - 1 }),
      ],
    );
  }
  if (first >= PAGE) page = 0;

  return {
    element: whole,
    show(latest, id) {
      [book, marked] = [latest, id];
      draw();
    },
    /** Turns to the page that holds that record, or to the newest rows. */
    reveal(id) {
      const age = id ? book.records.length - 1 - book.placeOf(id) : 0;
      page = first < PAGE && (!id || (page === null && age < first)) ? null : Math.floor(age / PAGE);
    },
    focus: (id) => [...items.querySelectorAll(".opener")].find((its) => its.dataset.id === id)?.focus(),
  };
}
