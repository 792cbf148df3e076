"""The paper's study in oTree: the same 33 pages and fields, with fixed texts in place of a recommender.

It has one round, so that a participant is one row, an answer is one update and no page is ever skipped.
"""

from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, Page, models, widgets

RATING = ["Hate it", "Dislike it", "It’s OK", "Like it", "Love it"]
GRADES = ["Very poor", "Poor", "Medium", "Good", "Very good"]
AIMS = ["efficiency", "effectiveness", "persuasiveness", "satisfaction", "trust", "transparency"]
DEMOGRAPHIC_OPTIONS = {"gender": 4, "age": 6, "education": 6, "occupation": 5, "watching": 5}
FILM = "Imagine that you are at home on a rainy day. The Film (1999, 120 min) is a drama about a journey."
EXPLANATION = "People like you rated this film 4.2 out of 5."

columns = {}
page_sequence = []


class C(BaseConstants):
    NAME_IN_URL = "study"
    PLAYERS_PER_GROUP = None
    NUM_ROUNDS = 1


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    pass


def scale(label, labels):
    return models.IntegerField(label=label, choices=list(enumerate(labels, 1)), widget=widgets.RadioSelect)


def choice(label, choices, **options):
    return models.StringField(label=label, choices=choices, widget=widgets.RadioSelect, **options)


def rating():
    return scale("How would you rate this film in this situation?", RATING)


def add_page(step, position, text, asked=None, hidden=()):
    asked = {f"{name}_{step}_{position}": field for name, field in (asked or {}).items()}
    hidden = {f"{name}_{step}_{position}": models.IntegerField(blank=True) for name in hidden}
    columns.update(asked | hidden)
    shown = {"step": step, "position": position, "text": text, "asked": list(asked), "hidden": list(hidden)}
    attributes = {
        "__module__": __name__,
        "template_name": "study/Step.html",
        "form_model": "player",
        "form_fields": [*asked, *hidden],
        "vars_for_template": staticmethod(lambda player: shown),
    }
    page_sequence.append(type(f"{step.title()}{position}", (Page,), attributes))


add_page("consent", 1, "We store your answers and how long they take. Taking part is voluntary.")
about_you = {
    name: choice(f"Your {name}", [f"Option {each + 1}" for each in range(options)], blank=True)
    for name, options in DEMOGRAPHIC_OPTIONS.items()
}
add_page("demographics", 1, "Every question is optional.", about_you)
for position in range(1, 13):
    add_page("rate", position, FILM, {"rating": rating()})
add_page("context", 1, "From now on, imagine that you are at home on a rainy day.")
for position in range(1, 7):
    timing = ["first_showing", "milliseconds", "hidden"]
    add_page("explanation", position, EXPLANATION, {"rating": rating()}, timing)
for position in range(1, 7):
    seen = choice("Have you seen this film before?", ["Yes", "No"])
    add_page("details", position, FILM, {"rating": rating(), "seen": seen})
for position in range(1, 7):
    add_page("survey", position, EXPLANATION, {aim: scale(f"How good is its {aim}?", GRADES) for aim in AIMS})
add_page("done", 1, "Thank you. Your answers are saved.")

Player = type("Player", (BasePlayer,), {"__module__": __name__, **columns})
