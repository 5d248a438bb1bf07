"""From an interview's state to its result."""

from typing import get_args

from sounding.interview.events import Ending
from sounding.interview.plan import SUICIDE, UNSTRUCTURED
from sounding.interview.result import Candidate, Finding, InterviewResult, Standing, Step, TreePath
from sounding.interview.state import State
from sounding.interview.walk import Walk
from sounding.risk.findings import Risk
from sounding.risk.screen import grouped
from sounding.tree import OutcomeKind, Tree

MAX_ALTERNATIVES = 5

_STANDINGS: dict[bool | None, Standing] = {True: "met", False: "not_met", None: "unknown"}
_CUT_SHORT: dict[Ending | None, str] = {
    "turn_limit": "The interview reached its turn limit.",
    "no_answers": "The interview ended early, because several questions in a row got no clear answer.",
    "left": "The patient left before the end.",
    "model_failed": "The interview was stopped, because of a technical fault.",
    "stopped": "A clinician stopped the interview.",
    "risk": "The interview was ended for the patient's safety.",
    "screen_failed": "The interview was stopped, because a message could not be screened for risk.",
}


def walks(state: State) -> list[Walk]:
    """A walk for each tree, beginning with the one that the opening complaint points at."""
    return sorted((Walk(tree, state.knowledge) for tree in state.plan.trees), key=lambda walk: walk.complaint_rank)


def differential(state: State) -> tuple[list[Candidate], list[Candidate]]:
    """The outcomes that were reached, and the alternatives that are still open."""
    if state.plan.strategy in UNSTRUCTURED:
        owners = {id_: tree for tree in reversed(state.plan.trees) for id_ in tree.outcomes}
        named = state.proposals[-1].outcomes if state.proposals else ()
        proposed = [_candidate(owners[id_], id_) for id_ in named]
        return proposed[:1], proposed[1:]
    reached: dict[str, Candidate] = {}
    possible = []
    for walk in walks(state):
        screened_in = walk.logic.chance(walk.tree.nodes[walk.tree.start].test) > 0.6
        for id_, arrival in walk.arrivals.items():
            if id_ in walk.tree.outcomes:
                candidate = _candidate(walk.tree, id_, arrival.unknowns)
                if arrival.unknowns:
                    possible.append(((not screened_in, -arrival.chance), candidate))
                else:
                    reached.setdefault(id_, candidate)
    kinds = {candidate.kind for candidate in reached.values()}
    outranked = {"residual"} if "diagnosis" in kinds else set()
    if kinds - {"no_diagnosis"}:
        outranked.add("no_diagnosis")
    alternatives: dict[str, Candidate] = {}
    for _, candidate in sorted(possible, key=lambda pair: pair[0]):
        if candidate.id not in reached and candidate.kind not in outranked:
            alternatives.setdefault(candidate.id, candidate)
    # "No elevated mood" is no answer while another tree is still open.
    if alternatives:
        outranked.add("no_diagnosis")
    outcomes = [candidate for candidate in reached.values() if candidate.kind not in outranked]
    outcomes.sort(key=lambda c: (get_args(OutcomeKind).index(c.kind), c.urgency != "urgent"))
    return outcomes, list(alternatives.values())[:MAX_ALTERNATIVES]


def is_conclusive(state: State) -> bool:
    if state.plan.items:
        return all(state.inquiry(item).holds is not None for item in state.plan.items)
    return bool(differential(state)[0])


def result_of(state: State) -> InterviewResult:
    """The result so far. It may be taken at any moment, as for a clinician who is watching."""
    outcomes, alternatives = differential(state)
    findings = _findings(state)
    structured = state.plan.strategy not in UNSTRUCTURED
    failed = next((risk for risk in state.screens if risk.status == "failed"), None)
    unscreened = "The last message has not been screened." if state.stage == "screening" else ""
    return InterviewResult(
        id=state.plan.id,
        state=state.status,
        ending=state.ended.ending if state.ended else None,
        outcomes=tuple(outcomes),
        alternatives=tuple(alternatives),
        alerts=state.alerts,
        risk=Risk(
            status="failed" if unscreened else "screened",
            findings=grouped(finding for risk in state.screens for finding in risk.findings),
            reason=failed.reason if failed else unscreened,
        ),
        paths=tuple(_path(walk, {finding.id for finding in findings}) for walk in walks(state) if structured),
        criteria=tuple(findings),
        turns=state.turns,
        questions=state.questions,
        answers=state.answers,
        strategy=state.plan.strategy,
        models=state.plan.models,
        warnings=_warnings(state),
    )


def _candidate(tree: Tree, id_: str, unknown: tuple[str, ...] = ()) -> Candidate:
    return Candidate(id=id_, tree=tree.id, unknown=unknown, **tree.outcomes[id_].model_dump())


def _findings(state: State) -> list[Finding]:
    claimed = {id_: holds for proposal in state.proposals for id_, holds in proposal.verdicts.items()}
    findings = {
        id_: Finding(id=id_, text=state.plan.criteria[id_].text, verdict=_STANDINGS[holds], reason="Not quoted.")
        for id_, holds in claimed.items()
    }
    for id_, inquiry in state.inquiries.items():
        if not (decision := inquiry.decision):
            continue
        quotes, reason = decision.quotes, decision.reason
        if inquiry.holds is None and inquiry.conflict:
            quotes, reason = (*quotes, inquiry.conflict.quote), "The patient's answers conflict."
        elif inquiry.mention and inquiry.mention.holds == inquiry.holds:
            quotes = (*quotes, inquiry.mention.quote)
        findings[id_] = Finding(
            id=id_,
            text=state.plan.criteria[id_].text,
            verdict=_STANDINGS[inquiry.holds],
            reason=reason,
            question=state.transcript.question_before(quotes[0].turn) if quotes else "",
            quotes=tuple(dict.fromkeys(quotes)),
            confidence=decision.confidence,
            reopened=inquiry.reopenings,
        )
    return list(findings.values())


def _path(walk: Walk, discussed: set[str]) -> TreePath:
    tree, steps = walk.tree, []
    for id_ in walk.nodes():
        test = tree.nodes[id_].test
        verdict = _STANDINGS[walk.logic.truth(test)]
        criteria = tuple(criterion for criterion in walk.logic.grounds(test) if criterion in discussed)
        steps.append(Step(node=id_, test=test, text=tree.text(test), verdict=verdict, criteria=criteria))
        if verdict == "unknown" and set(walk.logic.unknowns(test)).isdisjoint(discussed):
            break
    reached = tuple(id_ for id_, arrival in walk.arrivals.items() if id_ in tree.outcomes and not arrival.unknowns)
    return TreePath(tree=tree.id, name=tree.name, steps=tuple(steps), outcomes=reached)


def _warnings(state: State) -> tuple[str, ...]:
    warnings = list(state.warnings)
    if state.ended and state.ended.ending in _CUT_SHORT:
        warnings.insert(0, _CUT_SHORT[state.ended.ending])
    if state.ended and state.inquiry(SUICIDE).holds is None:
        warnings.append("The patient gave no clear answer about suicide. Ask them yourself.")
    if fallbacks := sum(question.fallback is not None for question in state.questions):
        warnings.append(f"Fixed wording stood in for {fallbacks} generated question(s).")
    return tuple(dict.fromkeys(warnings))
