"""Which runs give the figures on each page of the manual."""

from typing import NamedTuple


class Part(NamedTuple):
    """Each of `runs` is a module of this package with its arguments."""

    page: str
    runs: tuple[str, ...]


# The quick parts come first, so that a full run shows a broken set-up early.
PARTS = {
    "formats": Part("formats.md", ("formats",)),
    "intervals": Part("study.md", ("intervals",)),
    "risk": Part("accuracy.md", ("accuracy risk abuse_and_urgency --part all",)),
    "held-out": Part(
        "accuracy.md",
        (
            "accuracy posts criteria primock mts_dialog",
            "accuracy mentalbench --most 6",
            "accuracy new_intakes --part all",
        ),
    ),
    "scores": Part("accuracy.md", ("accuracy acted intakes interviews field_cases exchanges --part all",)),
    "notes": Part("note.md", ("notes",)),
    "deidentify": Part(
        "deidentify.md", ("deidentify identifiers", "deidentify talk", "deidentify labels", "deidentify speed")
    ),
    "live": Part("live.md", ("live.speed", "live.questions")),
    "clinic": Part("performance.md", ("clinic_load --seconds 60",)),
    "cohort": Part("performance.md", ("cohort --words 20 --compare 12 --compare-words 300",)),
    "speech": Part("recordings.md", ("speech", "speech --minutes 2 --voices john norman")),
    "interviews": Part("interview-accuracy.md", ("interviews",)),
    "engines": Part("models.md", ("engines",)),
    "speed": Part("performance.md", ("speed",)),
}
