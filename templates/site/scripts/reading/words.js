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
// In letters:
const [SHORTEST_STEM, LONGEST_ENDING] = [3, 5];

export const wordsOf = (text) => (text.match(WORD) ?? []).map(fold);

/** The browser knows where words end in Chinese, Japanese or Thai. */
export function typedWords(query) {
  const cut = (word) => [...new Intl.Segmenter().segment(word)].map((it) => it.segment);
  return (query.match(WORD) ?? []).flatMap((it) => (JOINED.test(it) && Intl.Segmenter ? cut(it) : it)).map(fold);
}

function sharedLength(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

export class Vocabulary {
  #stems;

  /** `forms` are those of each stem that differ from it, as site/stems.py gives them. */
  constructor(words, forms) {
    this.#stems = new Map([...words].map((word) => [word, word]));
    for (const [stem, its] of Object.entries(forms)) for (const word of wordsOf(its)) this.#stems.set(word, fold(stem));
  }

  /** A Map of the words that it may stand for, each with its weight. */
  meanings(typed) {
    const found = new Map();
    if (/^\p{N}/u.test(typed)) {
      for (const word of this.#stems.keys()) if (word.startsWith(`${typed}.`)) found.set(word, AKIN);
      return found.set(typed, SAME);
    }
    const own = this.#stemsOf(typed), isJoined = JOINED.test(typed);
    const grows = (stem, word) =>
      stem.length > SHORTEST_STEM && word.startsWith(stem) && word.length - stem.length <= SHORTEST_STEM;
    for (const [word, stem] of this.#stems) {
      if (word === typed) found.set(word, SAME);
      else if (own.includes(stem)) found.set(word, FORM);
      else if (isJoined && word.includes(typed)) found.set(word, BEGUN);
      else if (word.startsWith(typed)) found.set(word, typed.length < SHORTEST_STEM ? AKIN / 2 : BEGUN);
      // A stemmer leaves some endings on, such as the -ent of French verbs and the -x of "jeux".
      else if (grows(stem, typed) || own.some((it) => grows(it, word))) found.set(word, AKIN);
      else if (word.length >= SHORTEST_STEM && typed.replace(/[sx]$/, "") === word) found.set(word, FORM);
      else if (isJoined && word.length >= SHORTEST_STEM && typed.endsWith(word)) found.set(word, AKIN);
    }
    return found;
  }

  /** A form that the rules never use takes the stems of the words that start most like it: généraux, général. */
  #stemsOf(typed) {
    if (this.#stems.has(typed)) return [this.#stems.get(typed)];
    let [best, stems] = [0, []];
    for (const [word, stem] of this.#stems) {
      const shared = Math.max(sharedLength(typed, word), sharedLength(typed, stem));
      const ending = typed.length - shared, lacking = Math.max(0, stem.length - shared);
      // An ending may change the last letter of a short stem, and the last two of a long one.
      const mayLack = shared > LONGEST_ENDING - 1 ? 2 : 1;
      if (shared < Math.max(SHORTEST_STEM, ending - 1) || ending > LONGEST_ENDING || lacking > mayLack) continue;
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
