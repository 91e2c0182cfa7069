"""Writing a chance for a player."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    """To a tenth of a per cent. Only what is certain reads 0% or 100%."""
    tenths = round(chance * 1000)
    if tenths in (0, 1000) and 0 < chance < 1:
        return "over 99.9%" if tenths else "under 0.1%"
    return f"{tenths / 10:g}%"
