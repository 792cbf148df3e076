"""The report's exploratory part."""

from analysis.multicriteria.drivers import find_drivers
from analysis.multicriteria.preferences import find_preferences
from analysis.multicriteria.results import Exploratory
from analysis.numeric import UndefinedError, attempt
from analysis.responses import Responses
from analysis.settings import Settings


def explore(responses: Responses, settings: Settings) -> Exploratory:
    if not settings.exploratory:
        raise UndefinedError("the exploratory analysis is switched off")
    if "satisfaction" not in responses.cells:
        raise UndefinedError("the table has no column for satisfaction")
    reasons: dict[str, str] = {}
    return Exploratory(
        drivers=attempt(reasons, "drivers", find_drivers, responses, settings.seed),
        preferences=attempt(reasons, "preferences", find_preferences, responses, settings.seed),
        undefined=reasons,
    )
