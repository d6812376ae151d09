// One of the workbook's charts. Each line has its own dashes and marks, and the same numbers stand in a table.
import { element, fill } from "../dom.js";
import { attempt } from "../engine/failure.js";
import { add, ceil, compareNumbers, divide, isNumber, readNumber, roughly, subtract } from "../engine/numbers.js";
import { framedTable, tableLine } from "../tools/results.js";
import { labelOf, say } from "../tools/words.js";

const [WIDTH, HEIGHT, ABOVE, BELOW, BESIDE, LETTER] = [340, 240, 10, 24, 16, 6.5];
const [MOST_STEPS, MOST_MARKS, TICKS, COLOURS] = [30, 8, 5, 6];
const DASHES = ["none", "7 3", "2 3", "8 3 2 3"];
// Each is drawn from its top.
const MARKS = ["a4 4 0 1 0 .01 0", "h3.5v7.5h-7v-7.5z", "l4.5 8h-9z", "l4.5 4-4.5 4-4.5-4z", "h4.5l-4.5 8-4.5-8z"];

function drawn(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return fill(made, children);
}

/** As in the workbook, a long campaign gets every second or third turn, and always the last. */
function stepsAlong(world, ends) {
  const [first, last] = ends.map((at) => attempt(() => world.run(world.rules.nodes[at])));
  if (!isNumber(first) || !isNumber(last) || compareNumbers(first, last) >= 0) return [];
  const [stride, steps] = [ceil(divide(subtract(last, first), MOST_STEPS)), []];
  for (let step = first; compareNumbers(step, last) < 0; step = add(step, stride)) steps.push(step);
  return [...steps, last];
}

/** Round numbers that take in both ends. */
function ticksOver(low, high, least) {
  const wanted = Math.max(least, (high - low || 1) / TICKS);
  const stride = [1, 2, 5, 10]
    .map((times) => times * 10 ** Math.floor(Math.log10(wanted)))
    .find((its) => its >= wanted);
  const [first, last] = [Math.floor(low / stride), Math.ceil(high / stride)];
  return Array.from({ length: Math.max(1, last - first) + 1 }, (_, at) => (first + at) * stride);
}

function stroke(at, points, isMarked) {
  const marks = points
    .filter(isMarked)
    .map(([x, y]) => drawn("path", { d: `M${x} ${y - 4}${MARKS[at % MARKS.length]}` }));
  return drawn(
    "g",
    { class: `line line-${at % COLOURS}` },
    drawn("polyline", { points: points.join(" "), "stroke-dasharray": DASHES[at % DASHES.length] }),
    marks,
  );
}

function picture(world, title, steps, lines, [along, show]) {
  const [xs, ys] = [steps.map(roughly), lines.flatMap(({ values }) => values.filter(isNumber).map(roughly))];
  const levels = ticksOver(Math.min(0, ...ys), Math.max(0, ...ys), ys.every(Number.isInteger) ? 1 : 0);
  const words = (number, field) => world.write(readNumber(number.toFixed(6)), field.type.style);
  const left = 8 + LETTER * Math.max(...levels.map((level) => words(level, show).length));
  const x = (its) => left + ((its - xs[0]) / (xs.at(-1) - xs[0])) * (WIDTH - BESIDE - left);
  const y = (its) => HEIGHT - BELOW - ((its - levels[0]) / (levels.at(-1) - levels[0])) * (HEIGHT - BELOW - ABOVE);
  const every = Math.ceil(steps.length / MOST_MARKS);
  return drawn(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title, direction: "ltr" },
    levels.map((level) => [
      drawn("path", { class: level ? "level" : "level zero", d: `M${left} ${y(level)}H${WIDTH - BESIDE}` }),
      drawn("text", { x: left - 6, y: y(level) + 4, "text-anchor": "end" }, words(level, show)),
    ]),
    ticksOver(xs[0], xs.at(-1), 1)
      .filter((its) => its >= xs[0] && its <= xs.at(-1))
      .map((its) => drawn("text", { x: x(its), y: HEIGHT - 6, "text-anchor": "middle" }, words(its, along))),
    lines.map(({ values }, at) => {
      const points = values.flatMap((value, step) => (isNumber(value) ? [[x(xs[step]), y(roughly(value))]] : []));
      // Lines that run together take turns to be marked.
      return stroke(at, points, (_, step) => (step + at) % every === 0 || step === points.length - 1);
    }),
  );
}

function chart(world, screen) {
  const { inputs, outputs } = world.rules.calculators.get(screen.name);
  const [along, show, steps] = [inputs.get(screen.along), outputs.get(screen.show), stepsAlong(world, screen.ends)];
  const valueAt = (row, step) =>
    attempt(() =>
      world.member(
        world.call(
          screen.name,
          new Map([
            [screen.lines, row],
            [screen.along, step],
          ]),
        ),
        screen.show,
      ),
    );
  const lines = world
    .rows(inputs.get(screen.lines).type.of)
    .map((row) => ({ name: world.nameOf(row), values: steps.map((step) => valueAt(row, step)) }));
  if (!lines.some(({ values }) => values.some(isNumber))) return element("p", {}, say("ledger nothing yet"));
  const written = (value) => (isNumber(value) ? world.write(value, show.type.style) : "–");
  const key = lines.map(({ name, values }, at) =>
    element(
      "li",
      {},
      drawn(
        "svg",
        { viewBox: "0 0 44 12", "aria-hidden": true },
        stroke(
          at,
          [
            [0, 6],
            [22, 6],
            [44, 6],
          ],
          (_, step) => step === 1,
        ),
      ),
      element("span", {}, name),
      " ",
      element("b", {}, written(values.at(-1))),
    ),
  );
  const columns = [along, ...lines.map(({ name }) => ({ label: name, type: show.type }))];
  const numbers = steps.map((step, at) =>
    tableLine(columns, [world.write(step, along.type.style), ...lines.map(({ values }) => written(values[at]))]),
  );
  const [up, across] = [show, along].map((field) => labelOf(field) + (field.unit ? ` (${field.unit})` : ""));
  return [
    element(
      "figure",
      { className: "curves" },
      element("p", { className: "axis" }, up),
      picture(world, screen.title, steps, lines, [along, show]),
      element("p", { className: "axis across" }, across),
      element("ul", {}, key),
    ),
    framedTable(screen.title, columns, numbers.reverse()),
  ];
}

export function chartScreen(screen, { shelf }) {
  const whole = element("div");
  return { element: whole, update: () => fill(whole, chart(shelf.world, screen)) };
}
