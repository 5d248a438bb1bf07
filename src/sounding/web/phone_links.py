"""Make the phone numbers in a line of crisis contacts into links that a phone can dial."""

import re

from markupsafe import Markup, escape

# Groups of digits, as in "+44 (0)20 7946 0123" or "1-800-555-0100", but not "24/7", "09:00" or part of an address.
_GROUP = r"(?:\(\d++\)|\d++(?![a-zA-Z/]|:\d))"
_NUMBER = re.compile(rf"(?<![\w/.])(?<!\d:)\+?{_GROUP}(?:[ .-]?{_GROUP})*")
_HOURS = re.compile(r"\d{1,2}(?:\.\d\d)?-\d{1,2}(?:\.\d\d)?")
_FEWEST_DIGITS, _MOST_DIGITS = 3, 15


def dialable(line: str) -> Markup:
    html, done = Markup(), 0
    for match in _NUMBER.finditer(line):
        # The "(0)" in an international number is not dialled.
        number = re.sub(r"\(0\)|[^+\d]", "", match[0])
        if _FEWEST_DIGITS <= len(number.lstrip("+")) <= _MOST_DIGITS and not _HOURS.fullmatch(match[0]):
            html += line[done : match.start()] + Markup('<a href="tel:{}">{}</a>').format(number, match[0])
            done = match.end()
    return html + escape(line[done:])
