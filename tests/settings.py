from questionnaire.settings import *  # noqa: F403
