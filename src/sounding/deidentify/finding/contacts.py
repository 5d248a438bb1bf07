"""E-mail, web and postal addresses, written or said, and words that are spelled out."""

import re
from collections.abc import Iterator

from sounding.deidentify.finding.lexicon import CLINICAL, GRAMMAR, LEADS_TO_MAILBOX, STREETS, any_of
from sounding.deidentify.finding.numerals import ONES, ORDINAL, TWO_DIGITS, UNIT
from sounding.deidentify.marks import Mark

_SURE_ENDING = r"(?:com|org|net|edu|gov|co\.uk|nhs\.uk|ac\.uk|io|ie|info)"
_PROVIDER = r"(?:g ?mail|hot ?mail|yahoo|outlook|i ?cloud|aol|proton ?mail|btinternet|comcast|fast ?mail|gmx|msn)"
_HOST_WORD = r"(?:(?!at\b)[\w-]+,? )"
# A recogniser may drop the "dot". "At nine on the dot" is not an e-mail address.
_SAID_ENDING = (
    r",? (?:(?:period |point )?(?:com|org|edu|gov|co uk)|(?:period|point) net|"
    r"(?<!the )dot,? (?:(?:[a-z] ){1,2}[a-z]|[a-z]{2,}))"
)
_HOST = (
    rf"(?:{_HOST_WORD}{{0,5}}?[\w\[\]-]+(?:{_SAID_ENDING}|\.{_SURE_ENDING})\b|"
    rf"[\w-]+(?: dot |\.)[a-z]{{2,}}\b|{_PROVIDER}\b(?: com\b)?)(?:(?:,? dot,? |\.)(?:[a-z]{{2,}}|[a-z] [a-z])\b)*"
)
_WRITTEN_EMAIL = re.compile(r"(?<![\w.+'’-])[\w.+'’-]+ ?@ ?[\w-]+(?:\.[\w-]+)*")
_DISGUISED_DOT = r"(?:\.| ?[(\[{<]dot[)\]}>] ?| \. | dot )"
_DISGUISED_EMAIL = re.compile(
    rf"(?<![\w.+'’-])[\w+'’-]+(?:{_DISGUISED_DOT}[\w+'’-]+){{0,5}} ?(?:[(\[{{<]at[)\]}}>]|[-_]at[-_]|[@＠]) ?"
    rf"[\w-]+(?:{_DISGUISED_DOT}[\w-]+)+",
    re.I,
)
_AT_HOST = re.compile(rf"(?:\b|[(\[])at(?: sign| symbol)?[)\]]?,? (?:(?:um|uh|er),? )?{_HOST}", re.I)
_JOINERS = frozenset(["dot", "underscore", "dash", "hyphen", "period", "plus"])
_BEFORE_A_MAILBOX = (GRAMMAR | {"email", "mail", "address", "thats", "use", "try", "like", "ill"}) - {"um", "uh", "er"}
_TALK_OF_EMAIL = re.compile(rf"\b(?:e-?mail|address|{_PROVIDER}|dot\b.*\bdot)", re.I | re.S)
_MOST_MAILBOX_WORDS = 24
_WEBSITE = re.compile(
    rf"\b(?:https?://|www\.)\S*[\w/]|(?<![\w.-])[\w-]+(?:\.[\w-]+)*\.{_SURE_ENDING}\b(?:/\S*\w)?|(?<!\w)@\w[\w.]+\w|"
    rf"\b(?:w ?w ?w dot (?:\w+ ){{0,3}})?(?:\w+ dot )+(?:com|org|net|edu|gov|co dot uk)\b(?: slash \w+)*|"
    r"\b\d{1,3}(?:\.\d{1,3}){3}\b|\b[^\W_]+(?:(?:_| underscore )[^\W_]+)+\b",
    re.I,
)

_NUMERAL = rf"(?:{TWO_DIGITS}|{ONES}|oh|zero|hundred(?: and)?|thousand)"
_HOUSE = rf"(?:\d{{1,5}}[a-z]?|(?!oh\b){_NUMERAL}(?:[ -]{_NUMERAL}){{0,4}}(?: [b-d])?)\b(?!{UNIT})"
_STREET_WORD = rf"(?:(?!{any_of(GRAMMAR)}\b)[\w'’-]+|St\.|[NSEW]\.)"
_SURE_STREETS = ("street", "road", "avenue", "lane", "boulevard", "crescent", "terrace", "parkway", "mews")
_NUMBERED_STREET = re.compile(
    rf"\b{_HOUSE},? (?P<name>(?:{_STREET_WORD} ){{1,3}})(?P<kind>{any_of(STREETS)})\b(?!['’])", re.I
)
_NAMED_STREET = re.compile(
    rf"\b(?:on|off|in|at|to|of|down|along|near|from) (?:the )?((?:(?:{ORDINAL}|{_STREET_WORD}) ){{1,2}}"
    rf"{any_of(_SURE_STREETS)})\b",
    re.I,
)
_CAPITALISED_STREET = re.compile(
    rf"(?<=[a-z,] )(?:[A-Z][\w'’]+ ){{1,3}}{any_of(tuple(word.title() for word in STREETS if len(word) > 2))}\b"
)
_ANY_STREET = re.compile(
    r"\b(?:main|same|other|next|busy|quiet|wrong|fast|slow|long|memory|side|high|bike|bus|back|dirt|country) \w+$"
)
_TALK_OF_HOME = re.compile(r"\b(?:address|liv(?:e|es|ed|ing)|moved?|staying|flat|apartment|house|number|send)\b", re.I)
_PART_OF_ADDRESS = re.compile(
    rf"\b(?:apartment|apt\.?|flat|suite|p\.? ?o\.? box)(?: number)? #?(?:{_HOUSE}|[a-z]\d+\b)|"
    r"\b[a-z]{1,2}\d[a-z\d]? ?\d(?!mg|am|pm|th|st|nd|rd)[a-z]{2}\b|\b[a-z]\d[a-z] ?\d[a-z]\d\b|"
    rf"\b(?:[a-z] ){{1,2}}(?:(?:{TWO_DIGITS}|{ONES}|zero|\d+),? ){{2,3}}[a-z] [a-z]\b(?!['’])",
    re.I,
)

_LETTER = r"(?:(?:double|capital) )?[a-z](?![\w'’])(?: (?:as in|for) [a-z]{3,})?"
_SPELLING = re.compile(rf"(?<![\w'’]){_LETTER}(?:(?:[.,]? |[.–-]| - ){_LETTER})+", re.I)
_ALPHABET = (
    "alpha|bravo|charlie|delta|echo|foxtrot|golf|hotel|india|juliet|kilo|lima|mike|november|oscar|papa|quebec|romeo|"
    "sierra|tango|uniform|victor|whiske?y|x-?ray|yankee|zulu"
)
_RADIO_SPELLING = re.compile(rf"\b(?:{_ALPHABET})(?:,? (?:{_ALPHABET})){{2,}}\b", re.I)
_INITIALS = re.compile(r"(?<![\w.])[A-Z]\.[A-Z]\b\.?(?!\.?[A-Z]\b)")
_ABBREVIATIONS = frozenset(["am", "pm", "us", "uk", "ok", "tv", "iv", "md", "po"])
# Spellings that identify nobody: "world", which a mental state examination asks for, and common abbreviations.
_SPELLED_IN_TESTS = ("world", "dlrow", "dlorw", "dlow", "dlr", "dob", "aka", "asap", "diy", "usa", "mrn")


def find_contacts(text: str) -> Iterator[Mark]:
    for match in _DISGUISED_EMAIL.finditer(text):
        yield Mark(*match.span(), "email")
    for match in _WRITTEN_EMAIL.finditer(text):
        if " @" not in match[0] or "." in match[0].partition("@")[2]:
            yield Mark(*match.span(), "email")
    for match in _AT_HOST.finditer(text):
        yield Mark(_mailbox_start(text, *match.span()), match.end(), "email")
    for match in _WEBSITE.finditer(text):
        if not re.fullmatch(r"(?i)(?:speaker|spk)_\d+", match[0]):
            yield Mark(*match.span(), "website")


def _mailbox_start(text: str, at: int, end: int) -> int:
    """Speech recognition splits a mailbox into words, so it reaches back to the "is" of "my e-mail is"."""
    line_start = max(text.rfind("\n", 0, at) + 1, at - 200)
    words = list(re.compile(r"\S+").finditer(text, line_start, at))[-_MOST_MAILBOX_WORDS:]
    is_surely_email = _TALK_OF_EMAIL.search(text, max(0, at - 200), end)
    outside = LEADS_TO_MAILBOX if is_surely_email else _BEFORE_A_MAILBOX
    start, later = at, "at"
    for place, word in reversed(list(enumerate(words))):
        said = word[0].lower().rstrip(",")
        is_joined = later in _JOINERS or (place > 0 and words[place - 1][0].lower() in _JOINERS)
        is_letter = len(said) == 1
        ends_clause = said.endswith((".", "?", "!", ":")) and len(said) > 2
        is_outside = re.sub("['’-]", "", said) in outside or said.endswith(("'s", "’s"))
        is_nearest = start == at
        if not is_nearest and (ends_clause or (is_outside and not is_joined and not is_letter and said != "oh")):
            break
        start, later = word.start(), said
    return start


def find_addresses(text: str) -> Iterator[Mark]:
    for match in _NUMBERED_STREET.finditer(text):
        # "Two different places" and "a 20 minute drive" have the shape of an address.
        is_sure = match["kind"].lower() in _SURE_STREETS or match["name"].istitle()
        is_where_someone_is = text.endswith(" at ", 0, match.start())
        if is_sure or is_where_someone_is or _TALK_OF_HOME.search(text, max(0, match.start() - 80), match.start()):
            yield Mark(*match.span(), "address")
    for match in _NAMED_STREET.finditer(text):
        if not _ANY_STREET.search(match[1]) or match[0].endswith("on main street"):
            yield Mark(*match.span(1), "address")
    for pattern in (_CAPITALISED_STREET, _PART_OF_ADDRESS):
        for match in pattern.finditer(text):
            yield Mark(*match.span(), "address")


def find_spellings(text: str) -> Iterator[Mark]:
    for match in _SPELLING.finditer(text):
        letters = "".join(re.findall(r"\b[a-z]\b", match[0].lower()))
        # The words "I" and "a" may stand next to an abbreviation, as in "a c t scan".
        readings = {letters, re.sub("^[ai]+", "", letters), re.sub("[ai]$", "", letters), letters.strip("ai")}
        is_abbreviation = any(word in CLINICAL or word in _SPELLED_IN_TESTS for word in readings)
        is_stutter = len(set(letters) - {"i", "a"}) < 2 and len(set(letters)) < 3
        is_announced = "spel" in text[max(0, match.start() - 60) : match.start()].lower() and len(set(letters)) > 1
        if not is_abbreviation and (is_announced or (len(letters) >= 3 and not is_stutter)):
            yield Mark(*match.span(), "spelling")
    for match in _RADIO_SPELLING.finditer(text):
        yield Mark(*match.span(), "spelling")
    for match in _INITIALS.finditer(text):
        if match[0].replace(".", "").lower() not in CLINICAL | _ABBREVIATIONS:
            yield Mark(*match.span(), "name")
