"""The language of a club's files, from their commonest words. A table has few, so its usual headers count too."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from playaid.spelling import fold

_SAMPLE = 20_000  # letters of each text
_SIGNS = {
    "en": "the and of to is with for each may if from that this when name cost unit units troop troops move movement "
    "attack defence defense range strength armour armor weapon weapons rules speed wounds melee yes size quality",
    "fr": "le la les des du et est une un dans pour avec sur au aux par chaque peut si ou pas qui nom cout prix unite "
    "unites troupe troupes mouvement mvt attaque portee tir armure arme armes regles vitesse oui effectif qualite "
    "valeur facteur effet categorie deplacement pied lanciers chevaliers cavalerie infanterie",
    "de": "der das und ist mit ein eine nicht von zu fur wird kann kosten einheit bewegung angriff reichweite punkte",
    "es": "el los las una del con para por cada puede nombre coste unidad movimiento ataque alcance puntos",
    "it": "il gli della delle che una con ogni puo sono nome costo unita movimento attacco gittata punti",
}


def guess_language(texts: Iterable[str]) -> str:
    """English, unless another has more to show. `El` and `LE` are more likely codes than words."""
    sample = " ".join(text[:_SAMPLE] for text in texts)
    words = Counter(fold(word) for word in re.findall(r"[^\W\d_]{2,}", sample) if len(word) > 2 or word.islower())
    scores = {}
    for language, signs in _SIGNS.items():
        counts = [words[sign] for sign in signs.split() if sign in words]
        scores[language] = sum(map(math.sqrt, counts)) if language in ("en", "fr") or len(counts) > 2 else 0
    scores["fr"] += math.sqrt(len(re.findall(r"[éèêàçùôîœ]", sample.lower()))) / 2
    return max(scores, key=lambda language: scores[language])
