"""Which forms each page of the editor has, and where in the protocol each belongs."""

from dataclasses import dataclass

from questionnaire.dashboard.design import forms, rows
from questionnaire.dashboard.design.fields import PartForm


@dataclass(frozen=True)
class Part:
    field: str  # of the protocol; blank for the protocol itself
    form: type[PartForm]
    title: str
    about: str = ""
    is_list: bool = False
    add: str = ""  # the label for a new row, if the list can change


@dataclass(frozen=True)
class Section:
    title: str
    parts: list[Part]


SECTIONS = {
    "basics": Section(
        "Basics",
        [
            Part(
                "",
                forms.BasicsForm,
                "The study",
                "If you change the data set or the language, whatever you have not edited changes along.",
            ),
            Part("words", forms.WordsForm, "What the items are called"),
        ],
    ),
    "styles": Section(
        "Explanation styles",
        [
            Part(
                "styles",
                rows.StyleForm,
                "Explanation styles",
                "Everyone sees every style.",
                True,
                "Add a style",
            )
        ],
    ),
    "situations": Section(
        "Situations",
        [
            Part(
                "factors",
                rows.FactorForm,
                "Context factors",
                "A factor that the data set lacks acts through the participant’s own ratings.",
                True,
                "Add a factor",
            )
        ],
    ),
    "recommender": Section(
        "Recommender",
        [
            Part(
                "recommender",
                forms.RecommenderForm,
                "Recommender",
                "The defaults suit most data. After you save another recommender, its own settings appear.",
            )
        ],
    ),
    "texts": Section(
        "Consent and texts",
        [
            Part(
                "",
                forms.TextsForm,
                "Consent and texts",
                "In Markdown. $noun, $nouns, $this, $ratings, $trials, $styles and $minutes are filled in.",
            )
        ],
    ),
    "scales": Section(
        "Ratings and aims",
        [
            Part(
                "rating", forms.ScaleForm, "The rating", "The same question for the first ratings, r and r′."
            ),
            Part("seen", forms.SeenForm, "Whether they knew the item"),
            Part("aims", forms.ScaleForm, "The six aims", "Asked about each style.", True),
        ],
    ),
    "questions": Section(
        "Questions",
        [
            Part(
                "demographics", rows.DemographicForm, "Demographics", "Asked first.", True, "Add a question"
            ),
            Part("questions", rows.QuestionForm, "Extra questions", "Asked last.", True, "Add a question"),
        ],
    ),
    "quality": Section(
        "Checks and exclusion",
        [
            Part(
                "checks",
                rows.CheckForm,
                "Attention checks",
                "Such as “To show that you are reading, choose Good”. Nobody is told that they failed.",
                True,
                "Add a check",
            ),
            Part(
                "exclusion",
                forms.ExclusionForm,
                "Exclusion rules",
                "They apply at the end. The excluded still get their code, and stay in exports.",
            ),
        ],
    ),
    "weights": Section(
        "Fuzzy weights",
        [Part("weights", forms.WeightsForm, "Fuzzy weights", "Only their proportions matter.")],
    ),
}
