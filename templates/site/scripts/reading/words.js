// Which words of the rules a typed word stands for, whatever its accents, case and ending.

const LOOKALIKES = {
  "œ": "oe", "æ": "ae", "ß": "ss", "ł": "l", "ø": "o", "đ": "d", "ı": "i", "ς": "σ",
  "’": "'", "‘": "'", "–": "-", "‐": "-", "−": "-",
};
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")
  .replace(/[^\0-~]/gu, (it) => LOOKALIKES[it] ?? it).replaceAll(",", ".");
// A rule number or a decimal is one word, and so is a sign such as ★.
const WORD = /\p{L}[\p{L}\p{M}]*|\p{N}+(?:[.,]\d+)*|(?![\0-\xff])\p{S}/gu;
// Scripts that have no spaces, or join small words to the next.
const JOINED = /^[\u0590-\u08ff\u0e00-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\ud7ff]/;

// How surely a word is the one that was meant.
const [SAME, FORM, BEGUN, AKIN] = [1, 0.9, 0.7, 0.5];
export const isSure = (weight) => weight > AKIN;
const SHORTEST_STEM = 3; // letters

const folded = new Map(); // a long book uses each word many times
export const wordsOf = (text) =>
  (text.match(WORD) ?? []).map((word) => folded.get(word) ?? folded.set(word, fold(word)).get(word));

/** The browser knows where words end in Chinese, Japanese or Thai. */
export function typedWords(query) {
  const cut = (word) => [...new Intl.Segmenter([], { granularity: "word" }).segment(word)].map((it) => it.segment);
  return (query.match(WORD) ?? []).flatMap((it) => (JOINED.test(it) && Intl.Segmenter ? cut(it) : it)).map(fold);
}

function sharedLength(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

export class Vocabulary {
  #stems;
  #endings;

  /** `stems` and `endings` are as site/stems.py gives them. */
  constructor(words, { stems, endings }) {
    this.#endings = wordsOf(endings);
    this.#stems = new Map([...words].map((word) => [word, word]));
    for (const [stem, its] of Object.entries(stems)) for (const word of wordsOf(its)) this.#stems.set(word, fold(stem));
  }

  /** A Map of the words that it may stand for, each with its weight. */
  meanings(typed) {
    const found = new Map();
    if (/^\p{N}/u.test(typed)) {
      for (const word of this.#stems.keys()) if (word.startsWith(`${typed}.`)) found.set(word, AKIN);
      return found.set(typed, SAME);
    }
    const own = this.#stemsOf(typed), isJoined = JOINED.test(typed);
    const roots = own.length ? own : [typed.slice(0, typed.length - this.#endingOf(typed))];
    const grows = (stem, word) =>
      stem.length > SHORTEST_STEM && word.startsWith(stem) && word.length - stem.length <= SHORTEST_STEM;
    for (const [word, stem] of this.#stems) {
      if (word === typed) found.set(word, SAME);
      else if (own.includes(stem)) found.set(word, FORM);
      else if (isJoined && word.includes(typed)) found.set(word, BEGUN);
      else if (word.startsWith(typed)) found.set(word, typed.length < SHORTEST_STEM ? AKIN / 2 : BEGUN);
      // A stemmer leaves some endings on, such as the -ent of French verbs and the -x of "jeux".
      else if (grows(stem, typed) || roots.some((it) => grows(it, word))) found.set(word, AKIN);
      else if (word.length >= SHORTEST_STEM && typed.replace(/[sx]$/, "") === word) found.set(word, FORM);
      else if (isJoined && word.length >= SHORTEST_STEM && typed.endsWith(word)) found.set(word, AKIN);
    }
    return found;
  }

  /** How many of its last letters may be grammar: one ending, or two. In an unknown language, a guess. */
  #endingOf(word) {
    if (!this.#endings.length) return SHORTEST_STEM;
    const lengths = (its) => this.#endings.filter((it) => its.endsWith(it)).map((it) => it.length);
    return Math.max(0, ...lengths(word).map((last) => last + Math.max(0, ...lengths(word.slice(0, -last)))));
  }

  /** A form that the rules never use takes the stems of the words that differ least, and only by an ending. */
  #stemsOf(typed) {
    if (this.#stems.has(typed)) return [this.#stems.get(typed)];
    const needed = typed.length - this.#endingOf(typed);
    let [best, stems] = [0, []];
    for (const [word, stem] of this.#stems) {
      let shared = Math.max(sharedLength(typed, word), sharedLength(typed, stem));
      const lacking = Math.max(0, stem.length - shared);
      if (shared < SHORTEST_STEM) continue;
      if (!lacking && typed[shared] === typed[shared - 1]) shared++; // hit, hitting
      // An ending may take the place of a stem's last letter: fire, firing; armies, army; général, généraux.
      if (shared < needed || lacking > 1) continue;
      const likeness = shared - lacking / 2;
      if (likeness > best) [best, stems] = [likeness, []];
      if (likeness === best) stems.push(stem);
    }
    return stems;
  }
}

/** Where the words that are `sought` stand in a text as it is written, as [start, end]. */
export function matchesIn(text, sought) {
  return [...text.matchAll(WORD)].flatMap(({ 0: written, index }) => {
    const word = fold(written), held = sought.filter((it) => it.meanings.has(word));
    if (!held.length) return [];
    if (!JOINED.test(word)) return [[index, index + written.length]];
    // What stands between two spaces may be a whole sentence.
    const starts = [];
    let at = index;
    for (const letter of written) {
      starts.push(...Array(fold(letter).length).fill(at));
      at += letter.length;
    }
    return held.map(({ typed }) => {
      const first = word.indexOf(typed);
      return first < 0 ? [index, at] : [starts[first], starts[first + typed.length] ?? at];
    }).sort((a, b) => a[0] - b[0]);
  });
}
