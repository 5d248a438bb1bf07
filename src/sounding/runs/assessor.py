"""Assess transcripts with the agents that the settings name, and record how."""

import json
import time
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import version

from pydantic import JsonValue

from sounding.assessment.note_parts import PreviousVisit
from sounding.assessment.pipeline import OnStage, assess
from sounding.assessment.prompted import agent
from sounding.assessment.prompted.guide import Guide
from sounding.assessment.prompted.references import Retriever
from sounding.assessment.prompted.single_prompt import assess_with_single_prompt
from sounding.assessment.result import Assessment, Provenance
from sounding.assessment.roles import Agents
from sounding.content.notes import load_template
from sounding.content.scales import load_scale
from sounding.engines.servers.language_model import ServerModel
from sounding.errors import UsageError
from sounding.frozen import fingerprint
from sounding.model import ModelInfo, Reader, ReplyStore, Usage
from sounding.prompting import listing
from sounding.risk.findings import Detector
from sounding.risk.prompted import detector
from sounding.runs.calibration_file import load_calibration
from sounding.runs.casting import Casting
from sounding.runs.model_size import is_small, needs_guide
from sounding.runs.references import load_index
from sounding.runs.settings import BUILTIN, AgentRole, Settings
from sounding.runs.wiring import Engines
from sounding.scale import Scale
from sounding.transcript import Transcript

AGENT_ROLES: tuple[AgentRole, ...] = ("scores", "note", "judge", "review")

Models = Mapping[AgentRole, ServerModel]


class Assessor:
    """Making one checks the settings, but loads no model and asks no server."""

    def __init__(self, settings: Settings, engines: Engines | None = None) -> None:
        self.settings = settings
        self.scales = _distinct_scales(settings.scales)
        self._first_template = load_template(settings.template or "intake")
        self._later_template = load_template(settings.template or "follow-up")
        self._engines = engines or Engines(settings)
        self._models = self._language_models()
        self._check_single_prompt()
        self.calibration = load_calibration(settings.calibration, self.scales) if settings.calibration else None

        self._retriever: Retriever | None = None
        self._references: dict[str, JsonValue] = {}
        if settings.references:
            index = load_index(settings.references)
            if "scores" in self._models and not settings.single_prompt:
                embedder = self._engines.embedder(settings.embedder or index.catalogue.embedder.spec)
                self._retriever = Retriever(index, embedder, settings.examples)
                content = index.catalogue.model_dump_json().encode() + index.vectors.tobytes()
                self._references = {"references": fingerprint(content), "examples": settings.examples}

    def _language_models(self) -> Models:
        """The model of each role that is not built in."""
        specs = {role: self.settings.model_for(role) for role in (*AGENT_ROLES, "risk")}
        return {role: self._engines.language_model(spec) for role, spec in specs.items() if spec != BUILTIN}

    def _check_single_prompt(self) -> None:
        if not self.settings.single_prompt:
            return
        if "scores" not in self._models or len(self.scales) > 1:
            raise UsageError("--single-prompt takes one scale and a language model, such as --model ollama:NAME.")
        if self.settings.calibration:
            raise UsageError("--single-prompt is the paper's baseline, and takes no calibration. Leave one out.")

    @property
    def reader(self) -> Reader:
        return self._engines.reader

    @property
    def is_builtin(self) -> bool:
        """Whether no role has a language model."""
        return not self._models

    @property
    def settings_hash(self) -> str:
        """Changes whenever the same transcript could get a different result. Loads no model."""
        made_by = [version("sounding"), self._engines.reader.info.digest, [s.fingerprint for s in self.scales]]
        models = {role: [model.info.spec, str(model.server.address)] for role, model in self._models.items()}
        return fingerprint(json.dumps([made_by, models, self._recorded_settings(), self._prompts()]))

    def assess(
        self, transcript: Transcript, on_stage: OnStage = lambda stage: None, replies: ReplyStore | None = None
    ) -> Assessment:
        """A language-model reply found in `replies` is not asked for again, and new ones are put there."""
        started = time.perf_counter()
        # Roles that share a model also share one count of its calls for this transcript.
        jobs = {shared: shared.for_one_job(replies) for shared in self._models.values()}
        models = {role: jobs[shared] for role, shared in self._models.items()}
        passed_over = [role for role, model in models.items() if self._is_better_built_in(role, model)]
        models = {role: model for role, model in models.items() if role not in passed_over}
        guided = [role for role, model in models.items() if self._needs_guide(role, model)]
        detectors = self._engines.detectors(lambda spec: models["risk"])
        if self.settings.single_prompt:
            [scale] = self.scales
            result = assess_with_single_prompt(transcript, scale, models["scores"], detectors, self.reader, on_stage)
            models = {**models, "note": models["scores"], "review": models["scores"]}
        else:
            agents = self._agents(transcript, models, guided, detectors)
            result = assess(transcript, self.scales, agents, self.settings.judge_rounds, on_stage, self.calibration)

        usages = [job.usage for job in jobs.values()]
        provenance = Provenance(
            version=version("sounding"),
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            input_hash=fingerprint(transcript.model_dump_json()),
            settings_hash=self.settings_hash,
            models=self._used_models(models),
            settings=self._recorded_settings() | self._as_served(models, guided),
            prompts=self._prompts(),
            scales={scale.id: scale.fingerprint for scale in self.scales},
            usage=Usage(**{name: sum(getattr(usage, name) for usage in usages) for name in Usage.model_fields}),
            seconds=round(time.perf_counter() - started, 2),
        )
        warnings = [*result.warnings, *self._warnings(models, guided, passed_over)]
        in_sample = False
        if self.calibration and any(scale.calibration for scale in result.scales):
            warnings += self.calibration.warnings(transcript, provenance.models["scores"].spec)
            in_sample = self.calibration.was_fitted_on(transcript)
        return self.laid_out(result).model_copy(
            update={"provenance": provenance, "warnings": tuple(warnings), "in_calibration_sample": in_sample}
        )

    def laid_out(self, result: Assessment, previous: PreviousVisit | None = None) -> Assessment:
        """The result with its note's template, and the visit that it follows. Neither needs a model."""
        return result.with_note(previous=previous, template=self._later_template if previous else self._first_template)

    def _agents(
        self, transcript: Transcript, models: Models, guided: Sequence[AgentRole], detectors: Sequence[Detector]
    ) -> Agents:
        thorough = self.settings.ask == "all"
        guide = Guide(transcript, self.reader, digest=self.settings.shortlist == "digest", thorough=thorough)
        casting = Casting(self.reader, models, dict.fromkeys(guided, guide), thorough, self._retriever)
        return casting.agents(detectors)

    def _is_better_built_in(self, role: AgentRole, model: ServerModel) -> bool:
        """A small model judges little better than chance, and calls a total of 3 mild. It does either only if told."""
        is_told_to = role in self.settings.roles or self.settings.ask == "all" or self.settings.shortlist == "off"
        return role in ("judge", "review") and not is_told_to and is_small(model)

    def _needs_guide(self, role: AgentRole, model: ServerModel) -> bool:
        return role != "risk" and not self.settings.single_prompt and needs_guide(model, self.settings)

    def _used_models(self, models: Models) -> dict[str, ModelInfo]:
        builtin = self._engines.reader.info
        used = {"risk": builtin} | {role: models[role].info if role in models else builtin for role in AGENT_ROLES}
        if "risk" in models:
            used["added risk"] = models["risk"].info
        if self._retriever:
            used["references"] = self._retriever.embedder.info
        if self.settings.single_prompt:
            del used["judge"]
        return used

    def _recorded_settings(self) -> dict[str, JsonValue]:
        names = {"judge_rounds", "window", "shortlist", "ask", "single_prompt"} if self._models else {"judge_rounds"}
        calibration = {"calibration": fingerprint(self.calibration.model_dump_json())} if self.calibration else {}
        return self.settings.model_dump(include=names) | self._references | calibration

    def _as_served(self, models: Models, guided: list[AgentRole]) -> dict[str, JsonValue]:
        if not models:
            return {}
        known = {model.info.spec: model.server.known_description for model in models.values()}
        return {
            "allow_remote": self.settings.allow_remote,
            "window": {spec: description.window for spec, description in known.items() if description},
            "shortlisted": list(guided),
        }

    def _prompts(self) -> dict[str, str]:
        folders = (listing.TEMPLATES, agent.TEMPLATES, detector.TEMPLATES) if self._models else ()
        return {name: digest for templates in folders for name, digest in templates.fingerprints().items()}

    def _warnings(self, models: Models, guided: list[AgentRole], passed_over: list[AgentRole]) -> list[str]:
        warnings = []
        if passed_over and not self.settings.single_prompt:
            warnings.append(
                f"{self.settings.model} is a small model, so the {' and the '.join(passed_over)} stayed built in. "
                "Use --ask all to give it every role."
            )
        if self.settings.references and not self._retriever:
            scorer = "The single prompt" if self.settings.single_prompt else "The built-in scorer"
            warnings.append(f"{scorer} takes no examples, so the references were not used.")
        limit = "read" if self.settings.shortlist == "digest" else "cite"
        for spec in dict.fromkeys(models[role].info.spec for role in guided):
            warnings.append(
                f"The built-in reader chose the lines that {spec} could {limit}, and checked the frequencies that it "
                "gave (--shortlist). Evidence elsewhere may have been missed."
            )
        return warnings


def _distinct_scales(names: Sequence[str]) -> list[Scale]:
    """A scale that is named twice is scored once."""
    scales = list({scale.fingerprint: scale for scale in map(load_scale, names)}.values())
    if len({scale.id for scale in scales}) < len(scales):
        raise UsageError("Two of the scales have the same id. Change the id in your own scale's file.")
    return scales
