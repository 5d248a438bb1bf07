"""The built-in note templates, and the loader for a clinic's own."""

from functools import cache
from pathlib import Path

from sounding.assessment.note_parts import Template
from sounding.content.yaml_file import read_yaml, validated
from sounding.errors import UsageError

_BUILT_IN = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yaml"))}
_OTHER_NAMES = {"soap": "follow-up", "followup": "follow-up", "follow_up": "follow-up"}


def template_names() -> list[str]:
    return list(_BUILT_IN)


@cache
def template_titles() -> dict[str, str]:
    return {name: load_template(name).name for name in _BUILT_IN}


def load_template(name_or_path: str | Path) -> Template:
    """Load a built-in template by name, or any template from its file."""
    name = str(name_or_path).lower()
    path = _BUILT_IN.get(_OTHER_NAMES.get(name, name), Path(name_or_path))
    if not path.is_file():
        raise UsageError(f"There is no template '{name_or_path}'. Use {', '.join(_BUILT_IN)}, or a YAML file's path.")
    return validated(Template, read_yaml(path), path)
