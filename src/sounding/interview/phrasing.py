"""The fixed wording of a question, and of what is said before it."""

from collections.abc import Sequence

from sounding.interview import safety
from sounding.interview.agenda import Move
from sounding.interview.concerns import concerns_in
from sounding.interview.cues import possible_questions
from sounding.interview.plan import (
    ATTEMPT_EVER,
    CONFIRM_STOP,
    CONFIRM_WITHDRAWAL,
    PAUSED,
    RECENT_ATTEMPT,
    WHICH_ANSWER,
)
from sounding.interview.script import Script
from sounding.interview.shortlist import Matcher
from sounding.interview.state import State

_LONGEST_QUOTE_WORDS = 25
_WORTH_QUOTING = 0.4
# A question inside an answer is easier to mistake than one on its own, so it must match a usual one more closely.
_SAME_QUESTION, _SAME_QUESTION_IN_PASSING = 0.4, 0.62


def own_question(state: State, move: Move, script: Script) -> str:
    """The question as the tree or the script words it."""
    if not (criterion := state.plan.criteria.get(move.topic)):
        return script.questions.get(move.topic) or least_used(state, script.free_fallbacks)
    if move.listed:
        entries = [state.plan.criteria[id_] for id_ in move.listed]
        *first, last = [entry.listed_as or entry.in_summary or entry.text for entry in entries]
        return criterion.closed.replace("{list}", f"{'; '.join(first)}; or {last}")
    return {"open": criterion.open, "gentle": criterion.gentle}.get(move.style) or criterion.closed


def least_used(state: State, lines: Sequence[str]) -> str:
    return min(lines, key=lambda line: sum(line in question.say for question in state.questions), default="")


def introduction(state: State, move: Move) -> str:
    """The words that open a new subject. There are none if the patient brought it up, or it was asked before."""
    criterion, inquiry = state.plan.criteria.get(move.topic), state.inquiry(move.topic)
    asked_before = any(question.topic == move.topic for question in state.questions)
    if not criterion or asked_before or inquiry.mentioned or inquiry.sign or inquiry.conflict:
        return ""
    return criterion.intro or ""


def reminder(state: State, move: Move, script: Script, matcher: Matcher) -> str:
    """The patient's own words that prompt this question, if they are on its subject and short enough to repeat."""
    inquiry = state.inquiry(move.topic)
    remark = {"confirm": inquiry.mention, "recheck": inquiry.conflict}.get(move.style)
    if not remark or not remark.is_clear or state.question_for(remark.quote.turn).listed:
        return ""
    words = remark.quote.text
    # A language model gives no confidence, and has chosen the words itself.
    if remark.confidence is not None:
        words, likeness = matcher.nearest_words(state.plan.criteria[move.topic], words)
        if likeness < _WORTH_QUOTING:
            return ""
    if len(words.split()) > _LONGEST_QUOTE_WORDS:
        return ""
    return script.you_said.replace("{words}", " ".join(words.split()).rstrip(".,;"))


def asides(state: State, script: Script, matcher: Matcher) -> str:
    """What is owed to the patient whatever comes next: the reply to a question of theirs, and help with abuse."""
    has_told_of_abuse = any(alert.kind == "abuse" and not alert.doubtful for alert in state.alerts)
    has_told_of_abuse |= any(state.inquiry(id_).holds for id_, kind in state.plan.checks.items() if kind == "abuse")
    helpline = script.closings.abuse_help
    is_due = has_told_of_abuse and not any(helpline in question.say for question in state.questions)
    return f"{answer_to_patient(state, script, matcher)} {helpline if is_due else ''}".strip()


def reply_to_request(state: State, move: Move, script: Script, matcher: Matcher) -> str | None:
    """What to say first when the last message was not an answer. None if it was one."""
    leads = script.leads
    if not state.heard:
        return least_used(state, leads.carrying_on)
    topic, decision = state.heard.topic, state.heard.decision
    if decision.kind == "question":
        return ""
    if decision.kind == "meaning":
        return _explanation(state, script) if move.topic == topic else least_used(state, leads.moving_on)
    if decision.kind == "skip":
        return least_used(state, leads.safety_first if move.topic == topic else leads.skipped)
    if decision.kind in ("pause", "stop", "withdraw"):
        return least_used(state, leads.safety_first) if move.topic in state.plan.safety_criteria else ""
    if decision.revision and decision.revision.holds is None:
        return least_used(state, leads.going_back)
    if decision.revision and decision.kind != "more":
        return least_used(state, leads.corrected)
    if decision.kind == "correction" and move.topic == WHICH_ANSWER:
        return ""
    if decision.kind == "correction" and not decision.remarks:
        return least_used(state, leads.not_found)
    if decision.kind in ("correction", "more"):
        return least_used(state, leads.noted)
    if topic in (PAUSED, CONFIRM_STOP, CONFIRM_WITHDRAWAL):
        return least_used(state, leads.carrying_on)
    return None


def _explanation(state: State, script: Script) -> str:
    topic = state.questions[-1].topic
    criterion = state.plan.criteria.get(topic)
    explanation = criterion.explain if criterion else script.explanations.get(topic)
    if not explanation:
        return least_used(state, script.leads.unclear)
    if explanation not in state.questions[-1].say:
        return explanation
    may_skip = topic not in state.plan.safety_criteria
    return least_used(state, script.leads.still_puzzled if may_skip else script.leads.unclear)


def reply_to_concerns(message: str, script: Script) -> str:
    return " ".join(script.concerns[concern] for concern in concerns_in(message))


def answer_to_patient(state: State, script: Script, matcher: Matcher) -> str:
    if not state.heard:
        return ""
    if reply := reply_to_concerns(state.last_answer.text, script):
        return reply
    is_question = state.heard.decision.kind == "question"
    asked = possible_questions(state.last_answer.text)
    if is_question:
        asked += [sentence.text for sentence in state.transcript.sentences(state.last_answer.turn)]
    if not asked:
        return ""
    likeness = {usual: matcher.likeness(usual.ways, asked).max() for usual in script.usual_questions}
    nearest = max(likeness, key=lambda usual: likeness[usual])
    if is_question:
        return nearest.say if likeness[nearest] >= _SAME_QUESTION else script.unusual_question
    return nearest.say if likeness[nearest] >= _SAME_QUESTION_IN_PASSING else ""


def lead_to_safety(state: State, move: Move, script: Script, matcher: Matcher) -> str:
    """What to say before a safety question."""
    leads, previous = script.leads, state.questions[-1].topic
    last_turn = state.last_answer.turn
    just_disclosed = any(quote.turn == last_turn for alert in state.alerts for quote in alert.quotes)
    following_up = previous in state.plan.safety_criteria and previous not in state.plan.asked_of_everyone
    sign = state.inquiry(move.topic).sign
    if just_disclosed and not following_up and state.heard:
        return least_used(state, leads.safety)
    if sign and sign.quote.turn == last_turn and state.heard:
        return least_used(state, leads.sign)
    if (reply := reply_to_request(state, move, script, matcher)) is not None:
        return reply
    if (previous, move.topic) == (ATTEMPT_EVER, RECENT_ATTEMPT) and state.inquiry(ATTEMPT_EVER).holds:
        return least_used(state, leads.after_attempt)
    if move.topic in safety.danger_questions(state) and previous not in state.plan.safety_criteria:
        return least_used(state, leads.safety)
    return "" if state.alerts else introduction(state, move)
