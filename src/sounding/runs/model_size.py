"""Whether a language model is too small to work without the built-in reader's guidance."""

from sounding.engines.servers.language_model import ServerModel
from sounding.engines.servers.server import Description
from sounding.errors import ModelError
from sounding.runs.settings import Settings

# SmolLM3, of 3.1B, cannot cite its own evidence. No larger model has been tried, so the limit errs on the safe side.
_SMALL_BELOW_PARAMETERS = 6_000_000_000


def is_small(model: ServerModel) -> bool:
    description = _description(model)
    parameters = description.parameters if description else None
    return parameters is not None and parameters < _SMALL_BELOW_PARAMETERS


def needs_guide(model: ServerModel, settings: Settings) -> bool:
    if _description(model) is None:
        return False
    if settings.shortlist == "auto":
        return is_small(model)
    return settings.shortlist != "off"


def _description(model: ServerModel) -> Description | None:
    try:
        return model.description
    except ModelError:
        return None  # Each of the model's parts will fail with the cause.
