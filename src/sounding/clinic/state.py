"""What a running app holds besides its records."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from threading import Lock
from weakref import WeakValueDictionary

from sounding.clinic.background import log_fault
from sounding.content.scales import load_form, load_scale, scale_names
from sounding.content.trees import BUILTIN_TREES, load_tree
from sounding.engines.servers.address import parse_spec
from sounding.errors import InputError
from sounding.live.guide import LiveGuide
from sounding.records.database import Database
from sounding.runs.assessor import Assessor
from sounding.runs.calibration_file import load_calibration
from sounding.runs.interviewer import Interviewer
from sounding.runs.live import open_guide
from sounding.runs.settings import BUILTIN, AgentRole, Settings
from sounding.runs.wiring import Engines
from sounding.scale import Scale
from sounding.transcription import Transcriber
from sounding.tree import Tree


class Workspace:
    """Requests choose scales and trees by id among those offered here, and so can never name a file."""

    def __init__(
        self, database: Database, settings: Settings, url: str, trees: Sequence[str] = (), is_demo: bool = False
    ) -> None:
        self.database, self.settings, self.url = database, settings, url
        self.is_demo = is_demo
        self._scale_sources = {load_scale(source).id: source for source in (*scale_names(), *settings.scales)}
        self.scales = {id_: load_scale(source) for id_, source in self._scale_sources.items()}
        self.forms = {id_: load_form(source) for id_, source in self._scale_sources.items()}
        self.usual_scales = list(dict.fromkeys(load_scale(source).id for source in settings.scales))
        self._calibrated_scale = None
        if settings.calibration:
            usual = [self.scales[id_] for id_ in self.usual_scales]
            self._calibrated_scale = load_calibration(settings.calibration, usual).scale
        self.trees = {tree.id: tree for tree in map(load_tree, (*BUILTIN_TREES, *trees))}
        self.interviewer = lru_cache(maxsize=16)(self._new_interviewer)
        self._live_guides = lru_cache(maxsize=16)(self._new_live_guide)
        self._live_guides_lock = Lock()
        self._turns: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        self._turns_lock = Lock()

    def check_settings(self) -> None:
        """Raise now what would otherwise fail every assessment or interview. No model is loaded."""
        Assessor(self.settings)
        self._usual_interviewer.start("rehearsal", lambda event: None)

    def warm_up(self) -> None:
        """Load the models, so that the first patient does not wait for them."""
        try:
            self._usual_interviewer.warm_up()
        except Exception as error:
            log_fault("Loading the models", error)

    def live_guide(self, scale_ids: tuple[str, ...]) -> LiveGuide:
        """A new guide takes seconds to prepare. Whoever asks meanwhile waits for it, and does not prepare another."""
        with self._live_guides_lock:
            return self._live_guides(scale_ids)

    def warm_up_guide(self) -> None:
        """Prepare the live guide, so that a visit's first turn does not wait for it."""
        try:
            self.live_guide(tuple(self.usual_scales))
        except Exception as error:
            log_fault("Preparing the live guide", error)

    @property
    def _usual_interviewer(self) -> Interviewer:
        return self.interviewer(self.model_name("reasonable", None), self.model_name("emotional", None))

    @cached_property
    def transcriber(self) -> Transcriber:
        return Engines(self.settings).transcriber

    @property
    def spoken_scales(self) -> list[Scale]:
        """Those that a conversation can score. The usual ones come first, since the severity is for the first."""
        scales = [self.scales[id_] for id_ in dict.fromkeys((*self.usual_scales, *self.scales))]
        return [scale for scale in scales if not scale.self_report_only]

    def scale_ids(self, names: Iterable[str]) -> list[str]:
        """The ids of scales as people write them ("PHQ-9"); by default, the server's."""
        ids = [name if name in self.scales else name.lower().replace("-", "") for name in names]
        if not self.scales.keys() >= set(ids):
            raise InputError(f"This server offers the scales {', '.join(self.scales)}. Add another with --scale.")
        return list(dict.fromkeys(ids)) or self.usual_scales

    def settings_for(self, scale_ids: Iterable[str]) -> Settings:
        """The server's settings for one job. A job that does not use the calibrated scale gets no calibration."""
        ids = self.scale_ids(scale_ids)
        sources = tuple(self._scale_sources[id_] for id_ in ids)
        calibration = self.settings.calibration if self._calibrated_scale in ids else None
        return self.settings.model_copy(update={"scales": sources, "calibration": calibration})

    def tree(self, tree_id: str) -> Tree:
        if tree_id not in self.trees:
            raise InputError(f"This server offers the trees {', '.join(self.trees)}. Add another with --tree.")
        return self.trees[tree_id]

    def model_name(self, role: AgentRole, asked: str | None) -> str:
        """A request may name a model, but only whoever starts the server may say at which address one is."""
        if asked and asked.lower() != BUILTIN and parse_spec(asked).url:
            raise InputError("Name the model without an address. The server's --base-url says where models are.")
        return _without_address(asked or self.settings.model_for(role))

    def turn_lock(self, interview_id: str) -> Lock:
        """An interview, or a live visit, takes one turn at a time."""
        with self._turns_lock:
            return self._turns.setdefault(interview_id, Lock())

    def _new_live_guide(self, scale_ids: tuple[str, ...]) -> LiveGuide:
        guide = open_guide(Assessor(self.settings_for(scale_ids)), list(self.trees.values()))
        guide.warm_up()
        return guide

    def _new_interviewer(self, reasonable: str, emotional: str) -> Interviewer:
        specs = {_without_address(spec): spec for spec in (self.settings.model, *self.settings.roles.values())}
        minds = {"reasonable": specs.get(reasonable, reasonable), "emotional": specs.get(emotional, emotional)}
        return Interviewer(self.settings.model_copy(update={"roles": self.settings.roles | minds}), by_link=True)


def _without_address(spec: str) -> str:
    return BUILTIN if spec.lower() == BUILTIN else str(parse_spec(spec))
