// `item for variable in source if conditions`, and what goes through one: `sum` and its kin, `show` and `grid`.
import { joined } from "./counts.js";
import { Failure } from "./failure.js";
import { Filing } from "./filing.js";
import { add } from "./numbers.js";
import { asText, concatenate, extreme } from "./operations.js";
import { compareNaturally } from "./spelling.js";
import { blankIfEmpty, compare, identity, Row, View } from "./values.js";

function filingOf(selection, formulas, world) {
  if (!selection.plan || !formulas.isIndexed) return null;
  if (!world.filings.has(selection)) world.filings.set(selection, new Filing(selection, formulas, world));
  return world.filings.get(selection);
}

/** A function that visits each match's frame, until a visit returns true. That frame is used again for the next. */
function matching(selection, formulas, isBackwards = false) {
  const [source, , ...conditions] = selection.of;
  const items = formulas.part(source);
  const [all, remaining] = [conditions, selection.plan?.remaining ?? []].map((its) => its.map(formulas.quiet, formulas));
  return (frame, visit) => {
    const filed = filingOf(selection, formulas, frame.world)?.find(frame);
    const candidates = filed ? filed.group.rows : (items(frame) ?? []);
    const [count, tests, inner] = [filed ? filed.count : candidates.length, filed ? remaining : all, { ...frame }];
    const passes = (test) => test(inner);
    for (let at = 0; at < count; at++) {
      frame.world.goThrough(1);
      inner[selection.variable] = candidates[isBackwards ? count - 1 - at : at];
      if (tests.every(passes) && visit(inner) === true) return true;
    }
    return false;
  };
}

function listing(selection, formulas, item) {
  const each = matching(selection, formulas);
  return (frame) => {
    const items = [];
    each(frame, (inner) => items.push(item(inner)));
    return items;
  };
}

export const selected = (selection, formulas) => listing(selection, formulas, formulas.item(selection));

const filled = (selection, formulas) =>
  listing(selection, formulas, formulas.required(selection.of[1], formulas.item(selection)));

function totalling({ of: [selection] }, formulas, isCounting) {
  const items = isCounting ? listing(selection, formulas, () => 1) : filled(selection, formulas);
  return (frame) =>
    filingOf(selection, formulas, frame.world)?.total(frame, isCounting) ??
    items(frame).reduce((sum, item) => add(sum, item), 0);
}

function seeking({ of: [selection] }, formulas, sought) {
  const [each, item] = [matching(selection, formulas), formulas.item(selection)];
  return (frame) => each(frame, (inner) => Boolean(item(inner)) === sought) === sought;
}

function byDefault({ of: [, extra] }, formulas) {
  if (extra) return formulas.part(extra);
  return () => {
    throw new Failure("nothing-found");
  };
}

function picking(node, formulas, sign) {
  const [items, otherwise] = [filled(node.of[0], formulas), byDefault(node, formulas)];
  return (frame) => {
    const found = items(frame);
    return found.length ? extreme(found, sign) : otherwise(frame);
  };
}

export const AGGREGATES = {
  sum: (node, formulas) => totalling(node, formulas, false),
  count: (node, formulas) => totalling(node, formulas, true),
  any: (node, formulas) => seeking(node, formulas, true),
  all: (node, formulas) => seeking(node, formulas, false),
  min: (node, formulas) => picking(node, formulas, -1),
  max: (node, formulas) => picking(node, formulas, 1),
  last(node, formulas) {
    const [each, item] = [matching(node.of[0], formulas, true), formulas.item(node.of[0])];
    const otherwise = byDefault(node, formulas);
    return (frame) => {
      let found;
      const keep = (inner) => {
        found = item(inner);
        return true;
      };
      return each(frame, keep) ? found : otherwise(frame);
    };
  },
  joined({ of: [selection] }, formulas) {
    const lists = filled(selection, formulas);
    return (frame) => joined(lists(frame));
  },
  largest({ of: [selection, extra] }, formulas) {
    const [items, place] = [filled(selection, formulas), formulas.required(extra)];
    return (frame) => {
      const [found, rank] = [items(frame), place(frame)];
      if (typeof rank !== "number" || rank < 1 || rank > found.length) throw new Failure("nothing-found");
      return found.sort(compare).at(-rank);
    };
  },
  join({ of: [selection, extra] }, formulas) {
    const [items, between] = [selected(selection, formulas), formulas.required(extra)];
    return (frame) => {
      const [found, separator] = [items(frame).filter((item) => blankIfEmpty(item) !== null), between(frame)];
      return concatenate(found.flatMap((item) => [separator, asText(frame.world, item, selection.style)]).slice(1));
    };
  },
};

function inOrder(a, b) {
  if (a === null || b === null) return (a === null) - (b === null);
  if (a instanceof Row) return a.index - b.index;
  return typeof a === "string" ? compareNaturally(a, b) : compare(a, b);
}

export function tabulation(node, formulas) {
  const [rows, , , , top] = node.of;
  const [, title, order, group, across, ...cells] = node.of.map((part) => (part ? formulas.part(part) : () => null));
  const matches = listing(rows, formulas, (inner) => ({ ...inner }));
  return (frame) => {
    const frames = matches(frame).map((inner) => [order(inner), inner]).sort(([a], [b]) => inOrder(a, b));
    const [headings, groups] = [across(frame), new Map()];
    for (const [, inner] of frames) {
      const spread = headings?.map((heading) => cells[1]({ ...inner, [top.variable]: heading }));
      const own = spread ? [cells[0](inner), ...spread] : cells.map((cell) => cell(inner));
      const line = { cells: own, row: inner[rows.variable], group: group(inner) };
      const key = identity(line.group);
      (groups.get(key) ?? groups.set(key, []).get(key)).push(line);
    }
    const [first, second] = node.columns;
    const under = (heading) => ({ ...second, label: frame.world.write(heading, top.style), unit: "" });
    return new View({
      title: title(frame) ?? "",
      columns: headings ? [first, ...headings.map(under)] : node.columns,
      rows: [...groups.values()].flat(),
      across: headings ? second.label : "",
    });
  };
}
