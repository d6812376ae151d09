"""The words that playaid prints on pieces and on their sheets."""

from collections.abc import Mapping

from playaid.content.labels import in_language, labels_for

_WORDS = {
    "cards": ("Cards", "Cartes"),
    "counters": ("Counters", "Pions"),
    "rulers": ("Rulers", "Réglettes"),
    "bar": ("Print at 100%: this bar is 50 mm long", "Imprimez à 100 % : cette barre mesure 50 mm"),
    "long-edge": ("two-sided, flip on the long edge", "recto verso, bord long"),
    "short-edge": ("two-sided, flip on the short edge", "recto verso, bord court"),
    "fold": ("fold between front and back, then glue", "pliez entre recto et verso, puis collez"),
    "blank card": ("Blank card", "Carte vierge"),
    "glue": ("Glue", "Coller"),
    "nothing": ("There is nothing to cut out.", "Il n’y a rien à découper."),
    "calibration": ("Lining up the backs", "Caler les versos"),
    "calibration front": (
        "Print this page and the next on the two sides of one sheet of plain paper, at 100%. Then turn it over.",
        "Imprimez cette page et la suivante sur les deux faces d’une feuille ordinaire, à 100 %. Puis retournez-la.",
    ),
    "calibration back": (
        "Hold the sheet up to the light with this side towards you. Read where the cross of the other side cuts the "
        "scales x and y, in millimetres. In game.yaml, give this document the setting “offset: [x, y]”, and build it "
        "again. When the offset is right, the cross passes through the small ring.",
        "Tenez la feuille devant une lampe, cette face vers vous. Lisez où la croix de l’autre face coupe les échelles "
        "x et y, en millimètres. Dans game.yaml, donnez à ce document le réglage «\u00a0offset: [x, y]\u00a0», et "
        "reconstruisez-le. Quand le décalage est juste, la croix passe par le petit cercle.",
    ),
}


def piece_labels(language: str) -> Mapping[str, str]:
    return {**labels_for(language), **in_language(_WORDS, language)}
