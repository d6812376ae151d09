// Which sections hold the words, whatever their accents and case.

const LOOKALIKES = {
  "œ": "oe", "æ": "ae", "ß": "ss", "ł": "l", "ø": "o", "đ": "d", "ı": "i", "ς": "σ",
  "’": "'", "‘": "'", "–": "-", "‐": "-", "−": "-",
};
const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^\0-~]/gu, (it) => LOOKALIKES[it] ?? it);
// A rule number or a decimal is one word.
export const wordsOf = (query) => fold(query).match(/[\p{L}\p{N}]+(?:(?<=\d)[.,]\d+)*|[^\0-\xff\p{P}]/gu) ?? [];
// A word is found from its start, and a plural finds its singular. Scripts without spaces match anywhere.
const patternOf = (word) => {
  const stem = word.replace(/(?<=\p{L}{3})[sx]$/u, "(?:$&|(?!\\p{L}))").replaceAll(".", "\\.");
  const before = /^\d/.test(word) ? "(?<!\\d[.,]?)" : word < "\u0600" ? "(?<!\\p{L})" : "";
  return new RegExp(before + stem + (/\d$/.test(word) ? "(?!\\d)" : ""), "gu");
};

let entries, indexRead;
export function find(words) {
  if (indexRead !== window.playaidIndex) entries = (indexRead = window.playaidIndex).map(([address, page, number, title, text]) => (
    { address, page, number, title, text, heading: fold(`${number} ${title}`), folded: fold(text) }
  ));
  const patterns = words.map(patternOf), phrase = words.join(" ");
  const scored = (entries ?? []).map((entry) => {
    const inHeading = patterns.map((it) => entry.heading.search(it) >= 0);
    const inText = patterns.map((it) => entry.folded.match(it)?.length ?? 0);
    if (patterns.some((_, at) => !inHeading[at] && !inText[at])) return { entry, score: 0 };
    let score = patterns.reduce((sum, _, at) => sum + 10 * inHeading[at] + Math.min(inText[at], 5), 0);
    if (fold(entry.number) === phrase) score += 1000;
    if (entry.number.startsWith(`${phrase}.`)) score = 500;
    if (wordsOf(entry.title).join(" ") === phrase) score += 50;
    if (words.length > 1 && entry.folded.includes(phrase)) score += 8;
    return { entry, score: score + (entry.number ? 3 : 0) };
  });
  return scored.filter((it) => it.score).sort((a, b) => b.score - a.score).map((it) => it.entry);
}

// Where the words stand in the text as it is written, accents and all.
export function matchesIn(text, words) {
  let folded = "", at = 0;
  const places = [];
  for (const letter of text) {
    const plain = fold(letter);
    folded += plain;
    for (let count = plain.length; count--; ) places.push([at, at + letter.length]);
    at += letter.length;
  }
  return words
    .flatMap((word) => [...folded.matchAll(patternOf(word))])
    .map((it) => [places[it.index][0], places[it.index + it[0].length - 1][1]])
    .sort((a, b) => a[0] - b[0]);
}

export function quotation(text, words) {
  const patterns = words.map(patternOf);
  const held = (line) => patterns.filter((it) => fold(line).search(it) >= 0).length;
  const line = text.split("\n").map((it) => [held(it), it]).sort((a, b) => b[0] - a[0])[0][1];
  const first = matchesIn(line, words)[0]?.[0] ?? 0;
  const start = first > 60 ? line.lastIndexOf(" ", first - 40) + 1 : 0;
  const end = line.indexOf(" ", start + 150);
  return (start ? "… " : "") + (end < 0 ? line.slice(start) : `${line.slice(start, end)} …`);
}
