"""Chances, as people read them."""

from fractions import Fraction


def percent(chance: Fraction | float, decimals: int = 1) -> str:
    """Never 0% or 100% for what is merely unlikely or likely."""
    text = f"{float(chance):.{decimals}%}"
    least = 10**-decimals / 100
    if chance > 0 and text == f"{0:.{decimals}%}":
        return f"<{least:.{decimals}%}"
    if chance < 1 and text == f"{1:.{decimals}%}":
        return f">{1 - least:.{decimals}%}"
    return text
