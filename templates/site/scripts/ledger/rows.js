// The screen of an entry table: the form for a row, then the newest rows and how things stand.
import { button, element, fill } from "../dom.js";
import { cellOf, isEmpty, isRequired } from "../engine/cells.js";
import { cellsIn } from "../engine/entered.js";
import { isSame } from "../entries/saves.js";
import { failed, warningList, warningsOf } from "../tools/results.js";
import { say } from "../tools/words.js";
import { Book } from "./book.js";
import { pad, undoKey } from "./dock.js";
import { Draft, givenIn } from "./draft.js";
import { facts, headline, resultsIn, summary } from "./facts.js";
import { inOrder, labelIn, rowForm } from "./form.js";
import { PAGE, rowList, wordsFor } from "./list.js";
import { standingsTable } from "./standings.js";
import { keepUnfinished, unfinished } from "./unfinished.js";

const [MOST_KEYS, ROWS_ABOVE_STANDINGS, MOST_STANDINGS] = [12, 5, 12];

/** It has an `element` and `update()`, like any screen. app.js says what `app` holds. */
export class RowsScreen {
  #aim = {};
  #touched = new Map();
  #parked = new Map(); // the new row, while an older one is worked on
  #hasTried = false;
  #isBlocked = false;
  #news = ""; // what was last done here
  #marked = null;
  #book = null;
  #draft;
  #outcome;

  constructor(screen, app) {
    Object.assign(this, {
      screen,
      app,
      shelf: app.shelf,
      plan: screen.form,
      table: app.shelf.rules.tables.get(screen.name),
    });
    this.form = rowForm(this.table, this.plan, (field, cell) => this.#set(field, cell));
    this.list = rowList(this.table, this.plan, screen.standings ? ROWS_ABOVE_STANDINGS : PAGE, (id) =>
      this.aimAt({ edits: id }),
    );
    this.pad = pad((cell) => this.#commit([[this.plan.pad, cell]]));
    this.undo = undoKey(this.shelf, (words) => this.#tell(words));
    [this.lack, this.editor, this.summaries, this.standings, this.preview] = Array.from({ length: 5 }, () =>
      element("div"),
    );
    this.warnings = element("div", { className: "cautions", role: "status", tabIndex: 0 });
    this.status = element("p", { className: "news", role: "status" });
    this.submit = element("button", { className: "button" });
    this.cancel = button(say("ledger cancel"), () => this.#cancel());
    this.heading = element("h3", { tabIndex: -1 });
    const told = element(
      "div",
      { className: "told", role: "group", "aria-label": say("ledger this row"), tabIndex: 0 },
      this.status,
      this.preview,
    );
    const keys = element("div", { className: "keys" }, this.undo.element, told, this.submit);
    this.writing = element(
      "form",
      { noValidate: true, onsubmit: (event) => (event.preventDefault(), this.#commit()) },
      element("div", { className: "aim" }, this.heading, this.cancel),
      this.editor,
      this.form.element,
      element("div", { className: "dock" }, this.warnings, keys, this.pad.element),
    );
    this.onwards = element("div", {}, app.onwards(screen));
    this.element = element(
      "div",
      { className: "screen-rows" },
      this.lack,
      this.writing,
      this.onwards,
      this.summaries,
      this.list.element,
      this.standings,
    );
  }

  update() {
    const earlier = this.#book;
    if (earlier?.save === this.shelf.current) return;
    this.#book = new Book(this.shelf, this.table);
    this.#news = "";
    if (earlier?.save.id !== this.shelf.current.id) this.#takeUpUnfinished();
    if (this.#book.placeOf(this.#aim.edits ?? this.#aim.before) < 0) {
      // Its row has gone, by undo or in another tab. What was typed over it is kept, as a new row.
      if (this.#aim.edits && this.#touched.size)
        this.#touched = new Map([...cellsIn(this.#draft.record), ...this.#touched]);
      this.#aim = {};
    }
    const { world } = this.#book;
    const standings = this.app.screens.get(this.screen.standings);
    const isBrief =
      standings && world.rows(standings.name).length > 0 && world.rows(standings.name).length <= MOST_STANDINGS;
    this.list.show(this.#book, this.#marked);
    fill(
      this.summaries,
      this.screen.summaries.map((name) => summary(world, name)),
    );
    fill(this.standings, isBrief && [element("h3", {}, standings.title), standingsTable(world, standings)]);
    this.#showLack();
    this.#begin();
  }

  #takeUpUnfinished() {
    const { aim, touched, parked } = unfinished(this.shelf, this.table);
    this.#clear();
    // Of a row that has gone meanwhile, the few cells that were changed would mean nothing.
    if (aim.edits && this.#book.placeOf(aim.edits) < 0) this.#touched = parked;
    else [this.#aim, this.#touched, this.#parked] = [aim, touched, parked];
  }

  /** A table from which each row must choose, and which is still empty. */
  #showLack() {
    const named = givenIn(this.table).filter(
      (field) => field.type.kind === "row" && (isRequired(field, this.table) || field.formula),
    );
    const { rules, world } = this.shelf;
    const empty = named
      .filter((field) => !world.rows(field.type.of).length)
      .map((field) => rules.origin(rules.tables.get(field.type.of)));
    const first = empty.map(({ name }) => this.app.screens.get(name)).find((its) => its && its !== this.screen);
    fill(this.lack, first && [element("p", {}, say("ledger first", { title: first.title })), this.app.linkTo(first)]);
    this.#isBlocked = Boolean(first);
  }

  #clear() {
    [this.#aim, this.#touched, this.#parked, this.#hasTried] = [{}, this.#parked, new Map(), false];
    this.form.fold();
  }

  #begin() {
    this.#draft = new Draft(this.#book, this.plan, this.#aim, this.#touched);
    const [{ edits, before }, number] = [this.#aim, this.#draft.place + 1];
    this.app.remember(this.#aim);
    this.writing.hidden = this.#isBlocked && !edits;
    this.heading.parentNode.hidden = !edits && !before;
    fill(this.heading, say(edits ? "ledger row" : "ledger new before", { number }));
    fill(this.submit, say(edits ? "ledger save" : "ledger add"));
    const focused = [...this.editor.querySelectorAll("button")].indexOf(document.activeElement);
    fill(this.editor, edits && this.#editorKeys(edits, this.#draft.place));
    this.editor.querySelectorAll("button")[focused]?.focus();
    this.#show();
  }

  #editorKeys(id, place) {
    const done = (key) => say(key, { what: wordsFor(this.#book, this.plan, place) });
    const mover = (key, by) =>
      button(
        say(key),
        () => {
          if (!this.#book.records[place + by]) return;
          const words = done("ledger moved");
          this.#marked = id;
          this.#book.move(id, by, words);
          this.#tell(words);
        },
        { "aria-disabled": !this.#book.records[place + by] },
      );
    const remove = () => {
      const [words, book] = [done("ledger deleted"), this.#book];
      this.#clear();
      book.remove(id, words);
      this.#tell(words);
      this.undo.element.focus();
    };
    const dependents = this.#book.dependents(id);
    return [
      element(
        "div",
        { className: "row-keys" },
        mover("ledger earlier", -1),
        mover("ledger later", 1),
        button(say("ledger insert"), () => this.aimAt({ before: id })),
        button(say("ledger delete"), remove),
      ),
      dependents > 0 && element("p", { className: "help" }, say("ledger named by", { number: dependents })),
    ];
  }

  /** The numbers of a row that needs just one, such as a die, if there are few enough for a key each. */
  #padKeys() {
    const [field, { world }] = [this.table.columns.get(this.plan.pad), this.#book];
    const [low, high] = field && !this.#aim.edits ? world.range(field) : [];
    if (typeof low !== "number" || typeof high !== "number" || high < low || high - low >= MOST_KEYS) return null;
    return Array.from({ length: high - low + 1 }, (_, at) => [`${low + at}`, world.write(low + at, field.type.style)]);
  }

  #show() {
    const [keys, field] = [this.#padKeys(), this.table.columns.get(this.plan.pad)];
    keepUnfinished(this.shelf, this.table, { aim: this.#aim, touched: this.#touched, parked: this.#parked });
    const outcome = (this.#outcome = this.#draft.outcome());
    this.form.show(this.#draft, outcome, { padded: keys && field, hasTried: this.#hasTried });
    this.pad.show(field ? labelIn(this.plan, field) : "", keys);
    this.submit.hidden = Boolean(keys);
    this.undo.show();
    // What a blank form lacks would pass for a fault of the row that was just added.
    const isBlank = !this.#touched.size && !this.#aim.edits && [...this.#draft.cells.values()].every(isEmpty);
    const { world, row } = (!isBlank && outcome.result) || {};
    // Under a finished form it would pass for the key that keeps the row.
    this.onwards.hidden = Boolean(row && this.#touched.size);
    const missing = this.#book.world.rules.notation.list(outcome.missing.map((its) => labelIn(this.plan, its)));
    const asked = keys ? this.#padPrompt(field) : missing && say("ledger lacks", { list: missing });
    const results = row && facts(world, row, resultsIn(this.table, this.plan));
    // Under the news of the last row, they would pass for its own.
    if (results && !this.#touched.size && !this.#aim.edits)
      results.prepend(element("small", {}, say("ledger next row")));
    fill(this.preview, row ? results : element("span", { className: "asked" }, asked));
    const warnings = row ? warningsOf(world, row) : keys && this.#touched.size ? this.#warningsOnAnyKey(keys) : [];
    const cautions = element(
      "div",
      {},
      warningList([...warnings, ...(keys ? [...outcome.faults.values()].map(failed) : [])]),
    );
    // The same ones are left alone, or they would be read out again.
    if (cautions.textContent !== this.warnings.textContent) fill(this.warnings, cautions);
    this.warnings.hidden = !cautions.textContent;
    this.#tell(this.#news);
  }

  /** Whose number is awaited: "Die: Left wing". */
  #padPrompt(field) {
    const names = givenIn(this.table)
      .filter((its) => its.type.kind === "row")
      .map((its) => {
        const keys = this.#book.world.keysOf(its.type.of);
        return keys?.names[keys.keys.indexOf(this.#draft.cell(its.name) || this.#outcome.standIns.get(its))];
      });
    return [labelIn(this.plan, field), names.filter(Boolean).join(" · ")].filter(Boolean).join(say("colon"));
  }

  #warningsOnAnyKey(keys) {
    const [low, high] = [keys[0], keys.at(-1)].map(([cell]) => {
      const { result } = this.#draft.outcome([[this.plan.pad, cell]]);
      return result ? warningsOf(result.world, result.row).map((words) => element("span", {}, words)) : [];
    });
    return low.filter((mine) => high.some((other) => other.textContent === mine.textContent));
  }

  #set(field, cell) {
    const isAsBlank =
      cell ===
      (this.#outcome.standIns.get(field) ?? (field.default === null && field.type.kind === "boolean" ? "no" : null));
    this.#touched.set(field.name, isAsBlank && field.type.kind !== "number" ? "" : cell);
    this.#news = "";
    this.#show();
  }

  #tell(words) {
    this.status.textContent = this.#news = words;
  }

  /** `aim` is a draft's. */
  aimAt(aim) {
    if (this.#book.placeOf(aim.edits ?? aim.before) < 0) return;
    const parked = this.#aim.edits || this.#aim.before ? this.#parked : this.#touched;
    const touched = isSame(aim, this.#aim) ? this.#touched : new Map();
    this.#clear();
    [this.#aim, this.#touched, this.#parked, this.#news] = [aim, touched, parked, ""];
    this.#begin();
    this.heading.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  #cancel() {
    const id = this.#aim.edits ?? this.#aim.before;
    this.#clear();
    this.#returnTo(id);
  }

  /** Back to the new last row, with the eye on the one that was worked on. */
  #returnTo(id) {
    this.#marked = id;
    this.list.reveal(id);
    this.list.show(this.#book, id);
    this.#begin();
    this.list.focus(id);
  }

  /** A warning stops nothing. What `--fill` could not read does. */
  #commit(more = []) {
    const [draft, book, { edits, before }] = [this.#draft, this.#book, this.#aim];
    const { faults, missing, standIns, result } = more.length ? draft.outcome(more) : this.#outcome;
    const cells = new Map([...draft.cells, ...more]);
    const isBare = [...cells.values()].every(isEmpty);
    // A row with no cell at all is no row in a file, so it takes one of its defaults.
    const defaults = isBare
      ? draft.fields.map((field) => [field.name, standIns.get(field) ?? cellOf(book.world, field.default)])
      : [];
    const taken = defaults.find(([, cell]) => !isEmpty(cell));
    if (!result || (isBare && !taken)) {
      this.#hasTried = true;
      this.#news = result ? say("ledger bare") : "";
      this.#show();
      const fault = inOrder(this.table).find((field) => faults.has(field) || missing.includes(field));
      return void (fault && this.form.focus(fault));
    }
    if (taken) cells.set(...taken);
    const what = edits ? wordsFor(book, this.plan, draft.place) : headline(result.world, result.row, this.plan);
    const words = say(edits ? "ledger changed" : "ledger added", { what });
    const changes = new Map([...this.#touched, ...(taken ? [taken] : [])]);
    const wasTyping = document.activeElement.matches("input[type=text]");
    this.#clear();
    this.#marked = null;
    if (!edits && !before) this.list.reveal();
    if (edits) book.amend(edits, changes, words);
    const id = edits ?? book.add(cells, before, words);
    if (edits || before) this.#returnTo(id);
    else this.#moveOn(wasTyping);
    this.#tell(words);
  }

  /** A list of names is typed one after another. */
  #moveOn(wasTyping) {
    const [next] = this.#outcome.missing;
    if (wasTyping && next) this.form.focus(next);
    else if (document.activeElement === document.body || !document.activeElement.offsetParent)
      this.submit.focus({ preventScroll: true });
    this.app.uncover(this.form.element);
  }
}
