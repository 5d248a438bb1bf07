"""How long a turn of the interview takes on `builtin`: the risk screen, both minds and the check of the reply."""

import statistics
import time
from itertools import cycle

from benchmarks.machine import hardware
from sounding.runs.interviewer import Interviewer
from sounding.runs.settings import Settings

INTERVIEWS = 3

_OPENING = (
    "I've been really down since the spring. I lie awake half the night, I drag myself through work, and I've stopped "
    "seeing my friends. My sister made me come because she says I worry about everything."
)
# Model-written, and none is a bare yes or no, which would need no model.
_AFFIRMING = (
    "Yes, very much so, and it has been getting worse rather than better.",
    "I'm afraid so. My sister noticed it before I did, and I sleep badly and can't face my meals on top of that.",
)
_DENYING = ("No, nothing like that has ever happened to me.", "No, I wouldn't say so. That has never been my trouble.")
_HOLDING = ("low_m", "lost", "sleep", "low_energy", "appetite", "poor", "daily", "anxiety", "worry")


def main() -> None:
    interviewer, seconds = Interviewer(Settings()), []
    affirming, denying = cycle(_AFFIRMING), cycle(_DENYING)
    interviewer.warm_up()
    for _ in range(INTERVIEWS):
        state = interviewer.start("benchmark", lambda event: None)
        while not state.ended:
            topic = state.reply.topic
            if topic == "opening_complaint":
                message = _OPENING
            elif topic in ("low_two_weeks", "worry_six_months"):
                message = "It has been about eight months now."
            else:
                message = next(affirming if topic.startswith(_HOLDING) else denying)
            started = time.perf_counter()
            state = interviewer.answer(state, message, lambda event: None)
            seconds.append(time.perf_counter() - started)
    print(f"{len(seconds)} turns in {INTERVIEWS} interviews on {hardware()}")
    print(f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
