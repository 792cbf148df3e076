"""The built-in sentences in each language.

No French word agrees with the item, so a sentence is right for "ce film" and "cette chanson" alike.
"""

from dataclasses import dataclass

from recommender.explanations.text import capitalised, one_decimal
from recommender.scale import Scale

SENTENCES = {
    "en": {
        "out_of": "{value} out of {highest}",
        "on_a_scale": "{value} on a scale from {lowest} to {highest}",
        "average": "{this} has an average rating of {rating}.",
        "percentage": "{percent}% of people who rated {this} gave it at least {rating}.",
        "neighbours": "People with tastes like yours rate {this} {rating} on average.",
        "co_raters": "People who rated anything you rated give {this} {rating} on average.",
        "similar": "{this} is similar to one you rated earlier.",
        "loosely_similar": "{this} has something in common with one you rated earlier.",
        "rated_alike": "Judging by people's ratings, {this} is similar to one you rated earlier.",
        "rated_together": "Several people have rated both {this} and one you rated earlier.",
        "director": "{this} was directed by {value}.",
        "co-director": "{this} was co-directed by {value}.",
        "actor": "{this} stars {value}.",
        "attribute": "{this}'s {name} is {value}.",
        "one_of_plural": "{this}'s {name} include {value}.",
        "one_of_singular": "{this}'s {name} includes {value}.",
        "plural": "{this}'s {name}: {value}.",
        "context": "We recommend {this} for times when {situation}.",
        "and_context": "We recommend it for times when {situation}.",
        "control": "We recommend {this}.",
    },
    "fr": {
        "out_of": "{value} sur {highest}",
        "on_a_scale": "{value} sur une échelle de {lowest} à {highest}",
        "average": "{this} a une note moyenne de {rating}.",
        "percentage": "{percent}\u00a0% des personnes qui ont noté {this} lui ont donné au moins {rating}.",
        "neighbours": "Les personnes aux goûts proches des vôtres donnent à {this} {rating} en moyenne.",
        "co_raters": (
            "Les personnes qui ont noté au moins une des mêmes propositions que vous "
            "donnent à {this} {rating} en moyenne."
        ),
        "similar": "{this} ressemble à l’une des propositions que vous avez notées.",
        "loosely_similar": "{this} a un point commun avec l’une des propositions que vous avez notées.",
        "rated_alike": (
            "D’après les notes du public, {this} ressemble à l’une des propositions que vous avez notées."
        ),
        "rated_together": (
            "Plusieurs personnes ont évalué à la fois {this} et l’une des propositions que vous avez notées."
        ),
        "director": "{value} a réalisé {this}.",
        "co-director": "{value} a coréalisé {this}.",
        "actor": "{value} joue dans {this}.",
        "attribute": "{this} a pour {name} «\u00a0{value}\u00a0».",
        "one_of_plural": "{this} compte «\u00a0{value}\u00a0» parmi ses {name}.",
        "one_of_singular": "{this} a notamment pour {name} «\u00a0{value}\u00a0».",
        "plural": "{this} a pour {name} «\u00a0{value}\u00a0».",
        "context": "Nous vous recommandons {this} quand {situation}.",
        "and_context": "C’est notre recommandation quand {situation}.",
        "control": "Nous vous recommandons {this}.",
    },
}

# Columns are often named in English, whatever the study's language.
COLUMN_NAMES = {
    "en": {},
    "fr": {
        "artist": "artiste",
        "artists": "artistes",
        "author": "auteur",
        "authors": "auteurs",
        "brand": "marque",
        "categories": "catégories",
        "category": "catégorie",
        "city": "ville",
        "country": "pays",
        "language": "langue",
        "price": "prix",
        "runtime": "durée",
        "year": "année",
    },
}


@dataclass(frozen=True)
class Wording:
    """`this` is like "this film" or "cette chanson". `situation` follows "when" or "quand", or is ""."""

    this: str
    situation: str
    language: str = "en"

    def say(self, sentence: str, **values: object) -> str:
        text = SENTENCES[self.language][sentence].format(this=self.this, situation=self.situation, **values)
        # A name such as "Sam Okoye Jr." brings its own full stop.
        return capitalised(text[:-1] if text.endswith("..") else text)

    def number(self, written: str) -> str:
        return (written.replace(".", ",") if self.language == "fr" else written).replace("-", "−")

    def mean(self, value: float) -> str:
        return self.number(one_decimal(value))

    def point(self, value: float) -> str:
        """A point on the scale, which needs no rounding."""
        return self.number(f"{value:.12g}")

    def on_scale(self, value: str, scale: Scale) -> str:
        """Readers take "out of 10" to start at 0 or 1, so any other scale is spelt out."""
        phrase = SENTENCES[self.language]["out_of" if 0 <= scale.lowest <= 1 else "on_a_scale"]
        return phrase.format(value=value, lowest=self.point(scale.lowest), highest=self.point(scale.highest))

    def column(self, name: str) -> str:
        return COLUMN_NAMES[self.language].get(name, name)
