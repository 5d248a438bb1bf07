"""Recognise an order to do grave harm. The reader hears the voice, but can miss the danger in an unusual order."""

import re

from sounding.risk.means import CLAUSE_END

_ORDERS_HARM = re.compile(
    r"\b(?:tells?|telling|orders?|ordering|commands?|commanding|urges?|urging|wants?|pushing) me to (?:\w+ ){0,2}"
    r"(?:kill|hurt|harm|stab|shoot|strangle|smother|drown|poison|attack|burn|torch|set (?:fire|light)|hang)\b",
    re.I,
)
_NOT_SO = re.compile(r"\b(?:no|not|never|nothing|nobody|used to|if|dont|doesnt)\b|n['’]t\b", re.I)


def states_an_order_to_harm(text: str) -> bool:
    orders = [(clause, order) for clause in CLAUSE_END.split(text) if (order := _ORDERS_HARM.search(clause))]
    return any(not _NOT_SO.search(clause[: order.end()]) for clause, order in orders)
