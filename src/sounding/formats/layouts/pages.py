"""What a printed page adds to a transcript: line numbers, page numbers and running titles.

Each is found by its regularity through the file. One line alone that looks like it may be speech, and is kept.
Lines are blanked and never removed, so that a warning can give the right line number.
"""

import re
from collections import defaultdict
from itertools import pairwise

from sounding.formats.layouts.line_labels import LineLabel, possible_labels
from sounding.formats.speakers.prose import ends_sentence, looks_like_name, sounds_spoken
from sounding.formats.speakers.vocabulary import is_stock_label

_LEFT_NUMBER = re.compile(r"^(\d{1,5})(?:[.:|)]?\s+(?:\| )?|$)")
_RIGHT_NUMBER = re.compile(r"(?:^|(?<=\s\s)|(?<=\t))(\d{1,5})$")
_SPARSE_STEP = 5
_PAGE_WORDS = r"(?:(?:page|pg\.?|p\.) ?(?:no\.? ?)?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?)"
_GAP = r"(?:\s{2,}|\t|\s*[|•·–—]\s*| [-/] |, )"
_NAMED_PAGE = re.compile(rf"(?:^|{_GAP})[(\[]?{_PAGE_WORDS}[)\]]?(?:$|{_GAP})", re.I)
# A number that stands alone, unlike those in 10:30, 2.5 and P07.
_NUMBER = re.compile(r"(?<![\w:.,/])\d{1,4}(?![\w:]|[.,]\d)")
_NUMBERED_SPEAKER = re.compile(r"(?:question|answer|response)\W*\d+\W*", re.I)
_LONGEST_HEADER = 150


def without_line_numbers(lines: list[str]) -> list[str]:
    """The lines without a number in the margin of each, or of every fifth. The count may start again on each page."""
    for margin in (_LEFT_NUMBER, _RIGHT_NUMBER):
        numbers = {at: match for at, line in enumerate(lines) if (match := margin.search(line))}
        if numbered := _numbered_lines(numbers, lines):
            return [margin.sub("", line, 1).strip() if at in numbered else line for at, line in enumerate(lines)]
    return lines


def _numbered_lines(numbers: dict[int, re.Match[str]], lines: list[str]) -> set[int]:
    filled = sum(map(bool, lines))
    values = {at: int(match[1]) for at, match in numbers.items()}
    counting = _counting_lines(values, lines)
    # Speakers who are called "1:", "2:" and "3:" also count upwards, but no further.
    least_top = 4 if any(":" in numbers[at][0] for at in counting) else 3
    if len(counting) >= 0.6 * filled and any(values[at] >= least_top for at in counting):
        # The first line of a short last page, and a page's own number, are not part of any count.
        return counting | {at for at, value in values.items() if value == 1 or lines[at].isdecimal()}

    fifths = _counting_lines({at: value for at, value in values.items() if value % _SPARSE_STEP == 0}, lines)
    return fifths if len(fifths) >= max(2, filled / (_SPARSE_STEP + 3)) else set()


def _counting_lines(values: dict[int, int], lines: list[str]) -> set[int]:
    """The lines whose number differs from its neighbour's by the count of lines between them, blank or not."""
    counting: set[int] = set()
    for before, at in pairwise(values):
        filled = sum(map(bool, lines[before:at]))
        if values[at] - values[before] in (1, filled, at - before):
            counting |= {before, at}
    return counting


def find_page_numbers(lines: list[str]) -> set[int]:
    """The lines that hold a page's number, perhaps beside a title."""
    found = set()
    alike: defaultdict[str, list[int]] = defaultdict(list)
    before = ""
    for at, line in enumerate(lines):
        if not line:
            continue
        if len(line) <= _LONGEST_HEADER and _NUMBER.search(line):
            if _names_its_page(line):
                found.add(at)
            elif _may_be_numbered_header(line, before, set_apart=at == 0 or not lines[at - 1]):
                alike[" ".join(_NUMBER.sub("#", line).split())].append(at)
        before = line
    for places in alike.values():
        if _count_pages([lines[at] for at in places]):
            found.update(places)
    return found


def _names_its_page(line: str) -> bool:
    """As "Sleep Study   Page 2" does. "Patient: the leaflet, page 2" is speech."""
    page = _NAMED_PAGE.search(line)
    if not page:
        return False
    has_wide_gap = bool(re.search(r"\S(?:\s{3,}|\t)|^(?:\s{3,}|\t)", page[0]))
    if has_wide_gap and not re.match(r"[^:]{1,40}:\s*$", line[: page.start()]):
        return True
    is_capitalised = "P" in page[0] or _is_title_case(line)
    return is_capitalised and ":" not in line and not sounds_spoken(line) and not ends_sentence(line)


def _may_be_numbered_header(line: str, before: str, set_apart: bool) -> bool:
    if before.endswith(":") or is_stock_label(before):  # The line is what that speaker said.
        return False
    words = _NUMBER.sub("", line).strip(" -–—[]()/")
    if words in ("", "of"):
        is_below_title = len(before.split()) > 2 and _may_be_title(before) and not _may_be_turn(before)
        return set_apart or is_below_title or line.startswith(("-", "–", "—", "["))
    if is_stock_label(line) or _NUMBERED_SPEAKER.fullmatch(line) or ends_sentence(line):
        return False
    if re.search(_PAGE_WORDS, line, re.I) and not sounds_spoken(line):
        return True
    is_title = _is_title_case(words) or (set_apart and looks_like_name(words))  # "Abara 2"
    return is_title and not _is_labelled(line) and not is_stock_label(words)


def _is_labelled(line: str) -> bool:
    return any(label.form in ("colon", "bracket", "timed") or label.time for label in possible_labels(line))


def _may_be_turn(line: str) -> bool:
    return _is_labelled(line) or looks_like_name(line)


def _count_pages(lines: list[str]) -> bool:
    """Whether these lines differ in one number only, which goes up by 1 each time."""
    columns = zip(*(map(int, _NUMBER.findall(line)) for line in lines), strict=False)
    changing = [column for column in columns if len(set(column)) > 1]
    return len(changing) == 1 and all(after == before + 1 for before, after in pairwise(changing[0]))


def find_running_titles(lines: list[str], labels: list[LineLabel | None], pages: set[int], first_turn: int) -> set[int]:
    """Lines among the turns that repeat the file's heading, or that stand beside each page's number."""
    speakers = {label.key for label in labels[first_turn:] if label and label.text and sounds_spoken(label.text)}
    places: defaultdict[str, list[int]] = defaultdict(list)
    awaiting_speech = False
    for at, (line, label) in enumerate(zip(lines, labels, strict=True)):
        is_turn = label is not None and (not label.text or label.key in speakers)
        if line and not is_turn and not awaiting_speech and _may_be_title(line):
            places[" ".join(line.split())].append(at)
        if line:
            awaiting_speech = label is not None and not label.text

    near_a_page = {page + distance for page in pages for distance in range(-4, 5)}
    found: set[int] = set()
    for line, copies in places.items():
        repeats_heading = copies[0] < first_turn
        follows_pages = near_a_page.issuperset(copies)
        stands_out = len(copies) > 2 and _is_title_case(line) and not labels[copies[0]]
        if len(copies) > 1 and (repeats_heading or follows_pages or stands_out):
            found.update(copies)
    return found


def _may_be_title(line: str) -> bool:
    if len(line) > _LONGEST_HEADER or line[0].islower() or not any(map(str.isalpha, line)) or line[0] in "[(<":
        return False
    return not sounds_spoken(line) and (not ends_sentence(line) or _is_title_case(line))


def _is_title_case(text: str) -> bool:
    """Two words or more begin with a capital, or the first does and a wide gap or a bar sets its parts apart."""
    capitals = re.findall(r"\b[A-Z]\w", text)
    return text[:1].isupper() and (len(capitals) > 1 or bool(re.search(r"\s{3,}|\t| \| ", text)))
