"""Telephone numbers, record numbers and ages over 89, in digits or in words."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sounding.deidentify.finding.lexicon import RELATIONS, any_of
from sounding.deidentify.finding.numerals import ONES, ORDINAL, TEENS, TWO_DIGITS, UNIT, value_of
from sounding.deidentify.marks import Kind, Mark

_GROUP_WORD = rf"\b(?:{TWO_DIGITS}|{ONES}|zero|nought|oh|o|double|triple|treble|hundred|thousand)\b(?!['’])"
# The digits of a price or a time of day are not part of an identifier.
_GROUP = rf"(?:(?<![\d$£€])(?<!\d:)\d+(?!\d|:\d)|{_GROUP_WORD})"
_BETWEEN = (
    r"(?:[ ,.…()/–—-]|\b(?:um|uh|er|erm|dash|hyphen|then|and then|sorry|ext|extension|x|(?<=hundred )and)\b){0,8}"
)
_RUN = re.compile(rf"(?:\+|\(|\bplus )?{_GROUP}(?:{_BETWEEN}{_GROUP})*", re.I)
_GROUPS = re.compile(_GROUP, re.I)
_UNIT = re.compile(UNIT, re.I)
_NOT_AN_IDENTIFIER = re.compile(
    rf"\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?|\d+000|(?:(?:(?:19|20)\d\d|(?:nineteen|twenty)[ -]{TWO_DIGITS})\W*)+|"
    r"(?:\d{1,3}[./]\d{1,3}(?:[, –-]+|$))+",
    re.I,
)
_EMERGENCY_LINES = ("911", "999", "988", "111", "112", "000", "116123", "741741", "18002738255")
_CUES: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("date", re.compile(r"\b(?:date of birth|birth ?date|birthday|d\.?o\.?b)\b", re.I)),
    ("address", re.compile(r"\b(?:zip|post ?code|postal code)\b", re.I)),
    (
        "phone",
        re.compile(
            r"\b(?:(?:tele)?phone|mobile|cell|landline|fax|pager|extension|ext|area code|"
            r"(?:call|ring|reach|text|contact) (?:\w+ )?(?:on|at))\b",
            re.I,
        ),
    ),
    (
        "number",
        re.compile(
            r"\b(?:number|mrn|id|ssn|social security|medicare|medicaid|policy|account|reference|passport|licen[cs]e|"
            r"plate|registration|badge|chart|digits|(?:ends|ending) (?:in|with)|last four)\b",
            re.I,
        ),
    ),
)
_CUE_CHARACTERS = 110
_DIGITS_ALONE, _DIGITS_AFTER_CUE = 7, 4
# Such as "RX-2290417" and "AB123456C".
_CODE = re.compile(r"(?<![\w$£€])#?(?=[a-z\d/-]*\d)(?=[\d/-]*[a-z])[a-z\d]+(?:[/-][a-z\d]+)*", re.I)
_LETTERS_BEFORE = re.compile(r"(?:\b(?:[A-Z]{1,3}|[b-hj-z](?: [a-z])*)[ -])$(?<!\bID )(?<!\bMRN )(?<!\bNHS )(?<!\bI )")
_LETTER_AFTER = re.compile(r"[ -][B-HJ-Zb-hj-z]\b(?!['’])")

_GREAT_AGE = re.compile(
    rf"(?<![\w.,/$£€-])(?:(?:9\d|1[01]\d)(?:st|nd|rd|th)?|(?=ninety){ORDINAL}|ninetieth|ninety(?:[ -]{ONES})?|"
    rf"(?:a|one) hundred(?: and (?:{TEENS}|{ONES}))?)\b(?![.,/]\d| (?:and )?{TWO_DIGITS}| point| thousand)",
    re.I,
)
_AGE_FOLLOWS = re.compile(r"[ -](?:years?[ -](?:old|of age)|y/?o|birthday)\b", re.I)
_AGE_LEADS = re.compile(
    r"(?:\b(?:aged?|age of|turn(?:ed|ing|s)?|(?:lived?|made it) to(?: be)?|(?:died|passed|passed away) at)|"
    rf"\b(?:i|he|she|who|you|they|{any_of(RELATIONS)})(?:['’](?:m|s|re|ll be)|,| am| is| was| will be| would be)|"
    r"\bhow old\b[^\n]{0,50}\n[^\n]{0,20}?|(?-i:[A-Z][a-z]+)(?<!it)(?<!that)(?:['’]s| is| was))"
    r" ?(?:(?:now|nearly|almost|about|only|just|like|already|um|uh),? )*$",
    re.I,
)


def find_numbers(text: str) -> Iterator[Mark]:
    for match in _CODE.finditer(text):
        digits = sum(map(str.isdigit, match[0]))
        is_quantity = re.fullmatch(rf"[\d/-]+(?:{UNIT}|s|ish|st|nd|rd|th).*", match[0], re.I)
        fewest = 3 if _cue_before(text, match.start()) else 5
        if digits >= fewest and not is_quantity and not _RUN.match(text, match.end() + 1):
            yield Mark(*match.span(), "number")
    last: Mark | None = None
    for match in _RUN.finditer(text):
        if mark := _identifying_run(match, last):
            yield mark
            last = mark


def find_great_ages(text: str) -> Iterator[Mark]:
    """A number that is once given as an age goes wherever it is repeated without a unit."""
    matches = list(_GREAT_AGE.finditer(text))
    stated = [match for match in matches if _is_stated_as_age(match)]
    ages = {value_of(match[0]) for match in stated}
    for match in matches:
        if match in stated or (value_of(match[0]) in ages and not _UNIT.match(text, match.end())):
            yield Mark(*match.span(), "age")


def _is_stated_as_age(match: re.Match[str]) -> bool:
    text = match.string
    if _AGE_FOLLOWS.match(text, match.end()):
        return True
    before = text[max(0, match.start() - 90) : match.start()]
    return bool(_AGE_LEADS.search(before)) and not _UNIT.match(text, match.end())


def _identifying_run(match: re.Match[str], last: Mark | None) -> Mark | None:
    text = match.string
    groups = list(_GROUPS.finditer(text, *match.span()))
    # In "Oh, it's 555 0142, two days a week", the number ends before the quantity.
    if _UNIT.match(text, match.end()) and not _ends_a_dictation(groups):
        groups.pop()
    if not groups:
        return None
    start, end = match.start(), groups[-1].end()
    digits = _digits([group[0].lower() for group in groups])
    if digits in _EMERGENCY_LINES or not digits.strip("0"):
        return None
    cue = _cue_before(text, start)
    # A number is often read out in parts, with the listener's "yes" or an echo between them.
    goes_on = last is not None and start - last.end < 30
    is_quantity = bool(_NOT_AN_IDENTIFIER.fullmatch(text, start, end))
    is_plain_digits = text[start:end].isdigit()
    if len(digits) >= _DIGITS_ALONE + 2 and is_plain_digits:
        is_identifier = True
    elif cue or goes_on:
        is_dictated = len(groups) >= 3 or is_plain_digits
        fewest = 3 if is_dictated and (goes_on or cue == "phone") else _DIGITS_AFTER_CUE
        is_identifier = len(digits) >= fewest and not (is_quantity and len(digits) < _DIGITS_ALONE and not goes_on)
    else:
        is_long = len(digits) >= _DIGITS_ALONE or (is_plain_digits and len(digits) >= 5)
        is_identifier = is_long and not is_quantity and not _is_counting(groups)
    if not is_identifier:
        return None
    kind = _kind(digits, cue, last if goes_on else None)
    if letters := _LETTERS_BEFORE.search(text, max(0, start - 12), start):
        start = letters.start()
    if letter := _LETTER_AFTER.match(text, end):
        end = letter.end()
    return Mark(start, end, kind)


def _ends_a_dictation(groups: list[re.Match[str]]) -> bool:
    """In "555 0142 nights are best", the last group belongs to the telephone number."""
    if len(groups) < 2 or "," in groups[-1].string[groups[-2].end() : groups[-1].start()]:
        return False
    lengths = [len(_digits([group[0].lower()])) for group in groups]
    return (lengths[-1] >= 4 and lengths[-2] >= 3) or (len(groups) >= _DIGITS_ALONE and max(lengths) == 1)


def _kind(digits: str, cue: Kind | None, earlier_part: Mark | None) -> Kind:
    if cue:
        return cue
    if earlier_part:
        return earlier_part.kind
    return "phone" if len(digits) >= 10 else "number"


def _digits(groups: list[str]) -> str:
    """The digits as they would be dialled: "double five", "eight hundred"."""
    digits, repeats = "", 1
    for group in groups:
        if group in ("double", "triple", "treble"):
            repeats = 2 if group == "double" else 3
        elif group in ("hundred", "thousand"):
            digits += "00"
        else:
            digits += (group if group.isdigit() else str(value_of(group))) * repeats
            repeats = 1
    return digits


def _is_counting(groups: list[re.Match[str]]) -> bool:
    """Serial sevens, a breathing count or a list of doses, with or without a slip."""
    said = [group[0] for group in groups if group[0].lower() not in ("hundred", "thousand")]
    if len(said) < 3 or any(group.isdigit() and len(group) > 3 for group in said):
        return False
    values = [value_of(group) for group in said]
    steps = [later - earlier for earlier, later in pairwise(values)]
    is_serial_subtraction = all(-15 <= step < 0 for step in steps[1:])
    is_in_fives = all(value % 5 == 0 and value >= 10 for value in values)
    is_counting_up = all(step == 1 or value == 1 for step, value in zip(steps, values[1:], strict=True))
    return is_serial_subtraction or is_in_fives or is_counting_up


def _cue_before(text: str, position: int) -> Kind | None:
    """The kind of number that was last asked for. A telephone's "number" is still a telephone's."""
    before = text[max(0, position - _CUE_CHARACTERS) : position]
    before = re.sub(r"(?i)\b(phone|mobile|cell|contact|fax) number", "phone", before)
    found = [(match.end(), kind) for kind, cue in _CUES for match in cue.finditer(before)]
    return max(found)[1] if found else None
