"""The prompted quantitative agent: one short question for each item, over the same cached transcript."""

from collections.abc import Sequence
from typing import Any

from sounding.assessment.prompted.agent import AMPLE, TEMPLATES, PromptedAgent
from sounding.assessment.prompted.guide import Guide, Pointer
from sounding.assessment.prompted.references import Example, Retriever
from sounding.assessment.result import ItemScore
from sounding.assessment.roles import Case
from sounding.errors import ContextOverflowError, ModelError
from sounding.model import LanguageModel
from sounding.prompting.listing import Listing
from sounding.prompting.schema import Schema, choice, citations, number, record, sentence
from sounding.scale import Item, Scale
from sounding.transcript import Quote

_GUIDED_REASON_CHARACTERS = 60
_GUIDED_REPLY_TOKENS = 110


def rating_schema(item: Item, numbers: Sequence[int], lines: int, characters: int) -> Schema:
    """Evidence, then reasoning, then the score. Even "not discussed" names the nearest line, so no score lacks one."""
    return record(
        lines=citations(numbers, lines),
        reason=sentence("What those lines show.", characters),
        status=choice(
            "rated: denied, or the patient says how much. estimated: affirmed, without saying how much.",
            ("rated", "estimated", "not_discussed"),
        ),
        score=number("Ignored when not discussed.", range(item.min, item.max + 1)),
    )


def item_score(item: Item, status: str, score: int, reason: str, quotes: tuple[Quote, ...]) -> ItemScore:
    if status == "not_discussed":
        return ItemScore(id=item.id, status="not_discussed", reason=reason)
    if status == "estimated" and score == item.min:
        raise ValueError(f"the reply contradicted itself: an estimated symptom is present, so scores above {item.min}")
    return ItemScore(
        id=item.id, status="rated" if status == "rated" else "estimated", score=score, reason=reason, quotes=quotes
    )


class PromptedScorer(PromptedAgent):
    """Zero-shot, or few-shot when it has a `retriever`."""

    def __init__(self, model: LanguageModel, guide: Guide | None = None, retriever: Retriever | None = None) -> None:
        super().__init__(model, guide)
        self._retriever = retriever

    def score(self, case: Case, scale: Scale, items: Sequence[Item]) -> list[ItemScore]:
        by_part = self._read(case, lambda part: [self._score(case, part, scale, item) for item in items])
        scores = [_merged(item, found) for item, found in zip(items, zip(*by_part, strict=True), strict=True)]
        if self._retriever:
            unaided = [item.name for item in items if not self._retriever.has_examples(item, case.transcript)]
            if unaided:
                which = scale.name if len(unaided) == len(items) else ", ".join(unaided)
                case.warnings.append(f"No references were found for {which}, so the scoring there was zero-shot.")
        return scores

    def _score(self, case: Case, part: Listing, scale: Scale, item: Item) -> ItemScore:
        try:
            pointers = self._guide.for_item(part, item) if self._guide else []
            if self._guide and not pointers:
                reason = "The built-in reader found no line on this to show to the model."
                return ItemScore(id=item.id, status="not_discussed", reason=reason)
            examples = self._examples(case, part, item, pointers)
            if self._guide:
                score = self._ask_guided(self._guide, part, scale, item, examples, pointers)
            else:
                score = self._ask(part, scale, item, examples)
        except ContextOverflowError:
            raise
        except ModelError as error:
            return ItemScore(id=item.id, status="failed", reason=str(error))
        return score.model_copy(update={"references": tuple(example.reference for example in examples)})

    def _ask(self, part: Listing, scale: Scale, item: Item, examples: Sequence[Example]) -> ItemScore:
        def parse(reply: Any) -> ItemScore:
            reason, quotes = self._sentence(reply["reason"]), part.quotes(reply["lines"])
            return item_score(item, reply["status"], reply["score"], reason, quotes)

        schema = rating_schema(item, part.numbers(), AMPLE.lines, AMPLE.characters)
        rules = TEMPLATES.render("scoring", scale=scale, item=item)
        task = TEMPLATES.render("item", item=item, examples=examples, findings=())
        return self._model.ask(part.prompt(rules, task), schema, parse, AMPLE.tokens(1))

    def _ask_guided(
        self,
        guide: Guide,
        part: Listing,
        scale: Scale,
        item: Item,
        examples: Sequence[Example],
        pointers: Sequence[Pointer],
    ) -> ItemScore:
        """A small model chooses among sentences, because asked for a yes or no it takes "I have no appetite" as no."""
        findings = [f"{item.name.lower()} is {state}" for state in ("affected", "normal", "not mentioned")]
        _, normal, unmentioned = findings
        degrees = {item.anchors.get(score, str(score)).lower(): score for score in range(item.min + 1, item.max + 1)}
        numbers = list(dict.fromkeys(pointer.number for pointer in pointers))

        def parse(reply: Any) -> ItemScore:
            reason, quotes = self._sentence(reply["reason"], _GUIDED_REASON_CHARACTERS), part.quotes(reply["lines"])
            heard = guide.hear(item, quotes)
            if reply["finding"] == unmentioned:
                given = ItemScore(id=item.id, status="not_discussed", reason=reason)
            elif reply["finding"] == normal:
                given = item_score(item, "rated", item.min, reason, quotes)
            else:
                status = "rated" if item.days is not None and heard.frequency_stated else "estimated"
                given = item_score(item, status, degrees[reply["degree"]], reason, quotes)
            return given.model_copy(update={"confidence": round(heard.agreement(item, given), 2)})

        schema = record(
            lines=citations(numbers, len(numbers)),
            reason=sentence("What those lines show.", _GUIDED_REASON_CHARACTERS),
            finding=choice("Whether the patient has the symptom.", findings),
            degree=choice("How much. Ignored unless affected.", degrees),
        )
        rules = TEMPLATES.render("scoring_guided", scale=scale, degrees=degrees)
        task = TEMPLATES.render("item", item=item, examples=examples, findings=findings, pointers=pointers)
        return self._model.ask(part.prompt(rules, task), schema, parse, _GUIDED_REPLY_TOKENS)

    def _examples(self, case: Case, part: Listing, item: Item, pointers: Sequence[Pointer]) -> list[Example]:
        """The paper's first step: the model picks the evidence, and that is the query for the references."""
        if self._retriever is None or not self._retriever.has_examples(item, case.transcript):
            return []
        numbers = list(dict.fromkeys(pointer.number for pointer in pointers)) or part.numbers()
        prompt = part.prompt(TEMPLATES.render("evidence", item=item, pointers=pointers))
        schema = record(lines=citations(numbers, 1 if pointers else AMPLE.lines))
        evidence = self._model.ask(prompt, schema, lambda reply: part.excerpt(reply["lines"]), AMPLE.tokens(1))
        return self._retriever.nearest(item, " ".join(line.quote.text for line in evidence.lines), case.transcript)


def _merged(item: Item, by_part: Sequence[ItemScore]) -> ItemScore:
    """One score from the scores of a long transcript's parts.

    If they disagree, a reported symptom is preferred to a denial, then a stated frequency to an estimate, then the
    later statement.
    """
    if failed := [score for score in by_part if score.status == "failed"]:
        return failed[0]
    scored = [score for score in reversed(by_part) if score.score is not None]
    if not scored:
        return by_part[0]
    chosen = max(scored, key=lambda score: (score.score != item.min, score.status == "rated"))
    differing = [s for s in scored if s.status == "rated" and s.score != chosen.score]
    if not differing:
        return chosen
    reason = f"{chosen.reason} Another part of the transcript was scored {differing[0].score}, and is quoted last."
    quotes = tuple(dict.fromkeys(chosen.quotes + differing[0].quotes))
    return chosen.model_copy(update={"reason": reason, "quotes": quotes})
