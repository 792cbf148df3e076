"""The paper's study in oTree: the same 33 pages and fields, with fixed texts in place of a recommender.

This file is installed once for each app in settings.py, as its __init__.py. An answer is then one narrow row
and no page is ever skipped, which costs oTree less than one wide row for each participant does.
"""

from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, Page, models, widgets
from settings import ROUNDS

STEP = __name__
RATING = ["Hate it", "Dislike it", "It’s OK", "Like it", "Love it"]
GRADES = ["Very poor", "Poor", "Medium", "Good", "Very good"]
AIMS = ["efficiency", "effectiveness", "persuasiveness", "satisfaction", "trust", "transparency"]
DEMOGRAPHIC_OPTIONS = {"gender": 4, "age": 6, "education": 6, "occupation": 5, "watching": 5}
TEXT = "Imagine that you are at home on a rainy day. People like you rated this film 4.2 out of 5."


def scale(label, labels):
    return models.IntegerField(label=label, choices=list(enumerate(labels, 1)), widget=widgets.RadioSelect)


def choice(label, choices, **options):
    return models.StringField(label=label, choices=choices, widget=widgets.RadioSelect, **options)


rating = scale("How would you rate this film in this situation?", RATING)
asked = {
    "demographics": {
        name: choice(f"Your {name}", [f"Option {each + 1}" for each in range(options)], blank=True)
        for name, options in DEMOGRAPHIC_OPTIONS.items()
    },
    "rate": {"rating": rating},
    "explanation": {"rating": rating},
    "details": {"rating": rating, "seen": choice("Have you seen this film before?", ["Yes", "No"])},
    "survey": {aim: scale(f"How good is its {aim}?", GRADES) for aim in AIMS},
}.get(STEP, {})
timing = ["first_showing", "milliseconds", "hidden"] if STEP == "explanation" else []
columns = asked | {name: models.IntegerField(blank=True) for name in timing}


class C(BaseConstants):
    NAME_IN_URL = STEP
    PLAYERS_PER_GROUP = None
    NUM_ROUNDS = ROUNDS[STEP]


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    pass


Player = type("Player", (BasePlayer,), {"__module__": __name__, **columns})


class Step(Page):
    template_name = "Step.html"
    form_model = "player"
    form_fields = list(columns)

    @staticmethod
    def vars_for_template(player):
        return {"step": STEP, "text": TEXT, "asked": list(asked), "hidden": timing}


page_sequence = [Step]
