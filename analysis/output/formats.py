"""Numbers and lists as APA 7 writes them."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal

from analysis.output.markup import italic

ALPHA = 0.05
MINUS = "−"
MISSING = "—"


def number(value: float | None, places: int = 2) -> str:
    """Halves round away from zero, as they do by hand, and what rounds to zero has no sign."""
    if value is None:
        return MISSING
    if abs(value) >= 1e9:
        return f"{value:.2e}".replace("-", MINUS)
    # Twelve digits drop the noise that would send 2.675, stored as 2.67499…, the wrong way.
    rounded = Context(rounding=ROUND_HALF_UP).quantize(Decimal(f"{value:.12g}"), Decimal(10) ** -places)
    return f"{MINUS if rounded < 0 else ''}{rounded.copy_abs():,f}"


def bounded(value: float | None, places: int = 2) -> str:
    """A statistic that cannot pass 1, such as a correlation, has no leading zero."""
    text = number(value, places)
    return text.replace("0.", ".", 1) if text.lstrip(MINUS).startswith("0.") else text


def significant(p: float | None) -> bool:
    return p is not None and p < ALPHA


def p_value(p: float | None) -> str:
    if p is None:
        return MISSING
    if p < 0.001:
        return "< .001"
    if p > 0.999:
        return "> .999"
    text = bounded(p, 3)
    # .0496 is significant, and a bare .050 would say that it is not.
    return f"< {text}" if significant(p) and not significant(float(text)) else text


def p_clause(p: float | None) -> str:
    text = p_value(p)
    return f"{italic('p')} {text}" if text[0] in "<>" else f"{italic('p')} = {text}"


def stars(p: float | None) -> str:
    return "" if p is None else "*" * sum(p < limit for limit in (0.05, 0.01, 0.001))


def degrees(df: float) -> str:
    """Corrected degrees of freedom keep two decimals. None has a comma, which separates them in F(1, 2)."""
    return number(df).replace(",", "").removesuffix(".00")


def interval(low: float | None, high: float | None, places: int = 2) -> str:
    if low is None or high is None:
        return MISSING
    return f"[{number(low, places)}, {number(high, places)}]"


def percent(share: float | None) -> str:
    """Whole percentages, where 0% and 100% mean exactly never and always."""
    if share is None:
        return MISSING
    if 1e-9 < share < 0.005:
        return "< 1%"
    if 0.995 <= share < 1 - 1e-9:
        return "> 99%"
    return f"{number(100 * share, 0)}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = [*items] or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last
