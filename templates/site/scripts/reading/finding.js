// Which sections answer a query, in what order, and by which of their lines. site/search.py writes the index.
import { Vocabulary, isSure, matchesIn, typedWords, wordsOf } from "./words.js";

const MOST_WORDS = 12;
// Shares of what the best section holds of the query, where a rare word counts for more than a common one.
const [AS_GOOD, WORTH_LISTING, WORTH_A_HEADING] = [0.85, 0.6, 0.25];

const sum = (numbers) => numbers.reduce((total, it) => total + it, 0);

class Index {
  constructor(listed, { pages, grammar, words }) {
    Object.assign(this, { listed, pages, words });
    this.sections = listed.map(([address, , number, title, text, ...others]) => {
      const [page, anchor] = address.split("#");
      const [inNumber, inTitle, inText] = [number, title, text].map(wordsOf);
      return { holders: [page, ...others], anchor, number, title, text, inNumber, inTitle, inText };
    });
    this.places = new Map(); // for each word, the sections that have it
    for (const section of this.sections) {
      for (const word of new Set([...section.inNumber, ...section.inTitle, ...section.inText])) {
        if (!this.places.has(word)) this.places.set(word, []);
        this.places.get(word).push(section);
      }
    }
    this.vocabulary = new Vocabulary(this.places.keys(), grammar);
  }
}

let read;
/** Nothing, until its script has come. A preview sends another at each save. */
function currentIndex() {
  if (read?.listed !== window.playaidIndex) read = new Index(window.playaidIndex, window.playaidSearch);
  return read;
}

/** Each word of a query: as it is `typed`, its `meanings`, the `sections` that have any, and its `rarity`. */
export function soughtBy(query) {
  const index = currentIndex();
  return !index ? [] : [...new Set(typedWords(query))].slice(0, MOST_WORDS).map((typed) => {
    const meanings = index.vocabulary.meanings(typed);
    const sections = new Set([...meanings.keys()].flatMap((word) => index.places.get(word) ?? []));
    const rarity = Math.log(1 + (index.sections.length - sections.size + 0.5) / (sections.size + 0.5));
    return { typed, meanings, sections, rarity };
  });
}

/** The rule number that a query asks for: "7.2", "rule 7" and "see 7.2" do, and "7 dice" does not. */
function numberIn(sought, index) {
  const dotted = sought.find((it) => /^\d+\.\d/.test(it.typed));
  if (dotted && sought.length > 1 && index.sections.some((it) => it.inNumber[0] === dotted.typed)) return dotted.typed;
  const [first, ...rest] = sought;
  const isLead = rest.length && (!first.sections.size || wordsOf(index.words.rule).includes(first.typed));
  return (isLead ? rest : sought).map((it) => it.typed).join(" ");
}

const weightIn = (words, { meanings }) => words.reduce((best, it) => Math.max(best, meanings.get(it) ?? 0), 0);
const shareOf = (words, sought) => sum(sought.map((its) => {
  const weight = weightIn(words, its);
  return its.rarity * (isSure(weight) ? 1 : weight);
}));

/** How well the words follow each other there as they were typed, from 0 to 1. */
function phraseIn(words, sought) {
  const from = (at) =>
    sought.reduce((weight, it, step) => weight && weight * (it.meanings.get(words[at + step]) ?? 0), 1);
  return sought.length > 1 ? words.reduce((best, _, at) => Math.max(best, from(at)), 0) ** 2 : 0;
}

function scoreOf(section, sought) {
  const { inTitle, inText } = section;
  const ofWord = (its) => {
    const often = sum(inText.map((word) => its.meanings.get(word) ?? 0));
    return its.rarity * (10 * weightIn(inTitle, its) + Math.min(often, 5));
  };
  const isItsTitle = inTitle.length && inTitle.every((word) => sought.some((it) => isSure(it.meanings.get(word))));
  const ofWords = sum(sought.map(ofWord)) / sum(sought.map((it) => it.rarity));
  const ofPhrase = Math.max(phraseIn(inTitle, sought), phraseIn(inText, sought));
  return ofWords + 10 * isItsTitle + 8 * ofPhrase + (section.number ? 1 : 0);
}

/** The best first. `isHere` tells the page that is open, from its address. */
export function find(sought, isHere) {
  if (!sought.length) return [];
  const index = currentIndex(), { pages } = index, number = numberIn(sought, index);
  const here = Object.keys(pages).find(isHere), edition = pages[here]?.edition ?? 0;
  const distance = (page) => (page === here ? 0 : pages[page].edition === edition ? 1 : 2);

  const found = [...new Set(sought.flatMap((it) => [...it.sections]))].map((section) => {
    const page = section.holders.reduce((one, other) => (distance(other) < distance(one) ? other : one));
    const heading = [...section.inNumber, ...section.inTitle], own = section.inNumber.join(" ");
    // What a change calls 7.2 may be another rule by now.
    const isPast = pages[page].isPast && page !== here;
    return {
      section, page, isPast,
      numbered: isPast ? 0 : own === number ? 2 : Number(own.startsWith(`${number}.`)),
      share: shareOf([...heading, ...section.inText], sought),
      inHeading: shareOf(heading, sought),
    };
  });
  const best = found.reduce((most, it) => Math.max(most, it.share), 0);
  const isGood = (it) => it.share >= AS_GOOD * best;
  const worthOf = (it) => scoreOf(it.section, sought) * it.share * (it.page === here ? 1.25 : 1);
  const rankOf = (it) => [
    -it.numbered,
    isGood(it) ? 0 : 1,
    // A change repeats its rule, so it waits for the rules, unless it is asked for by a title of its own.
    it.isPast && (it.section.anchor?.includes("--") || it.inHeading < it.share) ? 3 : Math.max(distance(it.page), 1),
    it.numbered ? index.sections.indexOf(it.section) : -worthOf(it),
  ];
  const listed = found
    .filter((it) => it.section.text || it.section.anchor || it.page !== here) // only the title of the open page
    .filter((it) => it.numbered || sought.length === 1 || it.share >= WORTH_LISTING * best
      || it.inHeading >= WORTH_A_HEADING * best)
    .map((it) => ({ ...it, rank: rankOf(it) }))
    .sort((a, b) => a.rank.map((its, at) => its - b.rank[at]).find(Boolean) ?? 0);
  // Enter takes the first, and must not leave the book that is being read if that has as good an answer.
  const own = listed.findIndex((it) => it.page === here && it.numbered === listed[0].numbered && isGood(it));
  if (own > 0 && pages[here].isBook) listed.unshift(...listed.splice(own, 1));

  return listed.map(({ section, page, numbered, share, inHeading }) => ({
    ...section,
    address: section.anchor ? `${page}#${section.anchor}` : page,
    page: pages[page].title,
    isWhole: numbered > 0 || sought.every((it) => it.sections.has(section)),
    isByHeading: numbered > 0 || inHeading >= AS_GOOD * share,
  }));
}

/** The line that says most of what is sought, or the first if the heading has said it. */
export function lineOf(result, sought) {
  const lines = result.text.split("\n");
  if (result.isByHeading) return lines[0];
  const worth = lines.map(wordsOf).map((words) => shareOf(words, sought) * (1 + phraseIn(words, sought)));
  return lines[worth.reduce((best, it, at) => (it > worth[best] ? at : best), 0)];
}

/** As much of a line as a result has room for, around the rarest of the words. */
export function quotation(line, sought) {
  const rarestFirst = [...sought].sort((a, b) => b.rarity - a.rarity);
  const first = rarestFirst.flatMap((it) => matchesIn(line, [it]))[0]?.[0] ?? 0;
  const start = first > 60 ? line.lastIndexOf(" ", first - 40) + 1 : 0;
  const end = line.indexOf(" ", start + 150);
  return (start ? "… " : "") + (end < 0 ? line.slice(start) : `${line.slice(start, end)} …`);
}
