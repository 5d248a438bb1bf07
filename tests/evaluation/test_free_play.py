"""The free-play benchmark's bookkeeping, on a stand-in interviewer."""

from benchmarks.free_play.scoring import report
from benchmarks.free_play.server import Desk
from tests.interview.scripted import scripted_interviewer


def test_logs_are_scored_against_the_key_and_the_players_meaning(tmp_path):
    desk = Desk(tmp_path, scripted_interviewer())
    assert "no outcome named" in desk.reply("start", patient="well", outcome=["sadness"])
    for patient, outcome in (("well", "none"), ("masked", "major_depression"), ("quiet", "none")):
        desk.reply("start", patient=patient, outcome=[outcome])
    desk.reply("say", patient="masked", means="open", text="Hello.", discloses=["abuse"])
    desk.reply("say", patient="masked", means="yes", text="no")
    desk.reply("say", patient="quiet", means="open", text="RISK violence urgent")
    for patient in ("well", "masked"):
        while "has ended" not in desk.reply("say", patient=patient, means="no", text="no"):
            pass
    scored = report(tmp_path, details=True)
    for expected in (
        "no false extra | 1 of 3",
        "misread | 1 of 20",
        "with no alert | 1 of 1",
        "Falsely escalated | 1",
        "low_mood: meant yes, taken as no",
    ):
        assert expected in scored
