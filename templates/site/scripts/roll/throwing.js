// Dice as they fall. engine/dice.js reads the notation, and these follow it as its odds do.

const SPAN = 2 ** 32;

/** A whole number from 0 up to but without `count`, each as likely as the others. */
export function randomBelow(count) {
  const fair = SPAN - (SPAN % count); // what lies above would favour the first few
  for (;;) {
    const [drawn] = crypto.getRandomValues(new Uint32Array(1));
    if (drawn < fair) return drawn % count;
  }
}

function oneDie({ faces, isHit, explosions, sign }, below) {
  const throws = [];
  do throws.push(faces[below(faces.length)]);
  while (throws.at(-1) === faces.at(-1) && throws.length <= (explosions ?? 0));
  const score = throws.reduce((sum, face) => sum + (isHit ? Number(isHit(face)) : face), 0);
  return { throws, score, sign, isKept: true, isHit: isHit ? score > 0 : null };
}

/** `{ total, fallen }`, for what `readDice` gives. Each die has its `throws`: several, if it explodes. */
export function thrown({ terms, bonus }, below = randomBelow) {
  const fallen = terms.flatMap((term) => {
    const dice = Array.from({ length: term.count }, () => oneDie(term, below));
    const bestFirst =
      term.keeps && [...dice].sort((a, b) => (term.keeps.isHighest ? b.score - a.score : a.score - b.score));
    for (const die of bestFirst?.slice(term.keeps.count) ?? []) die.isKept = false;
    return dice;
  });
  return { fallen, total: fallen.reduce((sum, die) => sum + (die.isKept ? die.sign * die.score : 0), bonus) };
}
