"""Spoken numbers and doses, as digits."""

import re

from sounding.quantities import NUMBER_WORDS

_TENS = {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_VALUES = NUMBER_WORDS | _TENS
_SCALES = {"hundred": 100, "thousand": 1000}
_FRACTIONS = {"half a": 0.5, "half of a": 0.5, "a half": 0.5, "a quarter of a": 0.25, "a quarter": 0.25}

_WORD = "|".join(sorted([*_VALUES, *_SCALES], key=len, reverse=True))
_WHOLE = rf"(?:a (?=hundred|thousand))?(?:{_WORD})\b(?:(?:(?:(?<=hundred)|(?<=thousand)) and)?[ -](?:{_WORD})\b)*"
_DECIMALS = rf"point(?: (?:oh|{_WORD})\b)+"
NUMBER = rf"(?:\d+(?:,\d{{3}})*(?:\.\d+)?|\.\d+|{_WHOLE}(?: {_DECIMALS}| and a half)?|{_DECIMALS})"

_UNITS = {"milligram": "mg", "mg": "mg", "microgram": "mcg", "mcg": "mcg", "gram": "g", "unit": "units", "ml": "ml"}
_AMOUNT = rf"(?<![\w.])(?P<amount>{NUMBER}|{'|'.join(_FRACTIONS)})"
DOSE = re.compile(rf"{_AMOUNT}[ -]?(?P<unit>{'|'.join(_UNITS)})s?\b", re.I)
_ANY_NUMBER = re.compile(rf"(?<![\w.]){NUMBER}", re.I)
_WHOLE_WORDS_OF_A_NUMBER = re.compile(rf"(?<![\w.'-])(?=[a-z]){NUMBER}(?![\w'-])", re.I)
_UNIT = "|".join(word for word, value in _VALUES.items() if 0 < value < 10)
_TWO_DIGITS = rf"(?:\w+teen|eleven|twelve|\w+ty(?:[ -](?:{_UNIT}))?)"
# "Twenty thirty pounds" is a range, so a year in this century must be one that has come.
_YEAR = (
    rf"nineteen \w+ty(?:[ -](?:{_UNIT}))?|twenty (?:ten|eleven|twelve|\w+teen|twenty(?:[ -](?:one|two|three|four))?)"
)
_ONE_NUMBER = re.compile(
    rf"{_TWO_DIGITS}|{_YEAR}|(?:(?:{_UNIT}|{_TWO_DIGITS}) )?point(?: (?:oh|zero|{_UNIT}))+|"
    rf"(?:a|ten|{_UNIT}|{_TWO_DIGITS}) (?:thousand|hundred(?: (?:and )?{_TWO_DIGITS})?)",
    re.I,
)


def digits(spoken: str) -> str:
    """ "Twelve point five" is 12.5, and "one fifty" is 150."""
    spoken = spoken.lower().replace("-", " ")
    if spoken in _FRACTIONS:
        return str(_FRACTIONS[spoken])
    if not spoken[0].isalpha():
        return re.sub(r"^\.", "0.", spoken.replace(",", ""))
    whole, _, decimals = spoken.replace(" and a half", " point five").partition("point")
    return _whole_number(whole) + (f".{_whole_number(decimals)}" if decimals else "")


def _whole_number(spoken: str) -> str:
    words = [word for word in spoken.replace("oh", "zero").split() if word not in ("a", "and")]
    # "Twenty-five one hundred" gives the two strengths of a combined tablet.
    if len(words) == 4 and words[3] == "hundred" and not any(word in _SCALES for word in words[:3]):
        return f"{_added_up(words[:2])}/{_added_up(words[2:])}"
    if any(word in _SCALES for word in words):
        return str(_added_up(words))
    # Without "hundred", groups are read side by side: "two twenty five" is 2 and then 25.
    groups: list[int] = []
    for word in words:
        completes_tens = groups and groups[-1] >= 20 and groups[-1] % 10 == 0 and 0 < _VALUES[word] < 10
        if completes_tens:
            groups[-1] += _VALUES[word]
        else:
            groups.append(_VALUES[word])
    return "".join(map(str, groups)) or "0"


def _added_up(words: list[str]) -> int:
    thousands = rest = 0
    for word in words:
        if word == "thousand":
            thousands, rest = max(rest, 1) * 1000, 0
        elif word == "hundred":
            rest = max(rest, 1) * 100
        else:
            rest += _VALUES[word]
    return thousands + rest


def written_dose(dose: re.Match[str]) -> str:
    return f"{digits(dose['amount'])} {_UNITS[dose['unit'].lower()]}"


def in_figures(text: str) -> str:
    """Doses, years and large numbers in digits. A run that could be two numbers, such as "four thirty", stays."""

    def write(number: re.Match[str]) -> str:
        is_vague = re.search(r"\b(?:couple|few|several|half|point|oh) $", text[: number.start()], re.I)
        return digits(number[0]) if _ONE_NUMBER.fullmatch(number[0]) and not is_vague else number[0]

    text = _with_written_doses(text)
    return _WHOLE_WORDS_OF_A_NUMBER.sub(write, text)


def _with_written_doses(text: str) -> str:
    """ "Half a milligram" becomes "0.5 mg"."""

    def write(dose: re.Match[str]) -> str:
        # "Two ten milligram tablets" are not 210 mg, and "five or ten milligrams" should not be half in digits.
        counts_tablets = re.match(r" (?:tablet|pill|capsule|patch)", text[dose.end() :])
        ends_range = re.search(rf"{NUMBER} (?:or|to) $", text[: dose.start()], re.I)
        return dose[0] if counts_tablets or ends_range else written_dose(dose)

    return DOSE.sub(write, text)


def numbers_in(text: str) -> set[str]:
    """Every number, whether in words or digits. A run such as "four five" gives its parts as well as 45."""
    numbers = {digits(dose["amount"]) for dose in DOSE.finditer(text)}
    for number in _ANY_NUMBER.findall(text):
        numbers.add(digits(number))
        numbers.update(str(_VALUES[word]) for word in re.split(r"[ -]", number.lower()) if word in _VALUES)
    return numbers


def written_numbers(text: str) -> set[str]:
    """The numbers that are written in digits."""
    return {digits(number) for number in _ANY_NUMBER.findall(text) if not number[0].isalpha()}
