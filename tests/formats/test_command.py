"""`sounding transcript`."""

import json

from tests.formats.layouts import TALK, TEXT_LAYOUTS


def test_json_from_standard_input(run_sounding):
    done = run_sounding("transcript", "-", "--json", stdin=TEXT_LAYOUTS["zoom"](TALK))
    shown = json.loads(done.stdout)
    assert (done.returncode, shown["format"], shown["warnings"]) == (0, "vtt", [])
    assert shown["turns"][3] == {"speaker": "Patient", "role": "patient", "text": "5", "start": 15, "end": 19}


def test_unknown_roles_are_shown_with_the_remedy_and_speech_stays_text(run_sounding):
    done = run_sounding("transcript", "-", stdin="Ines: Cold out?\nTom: [bold]I think so[/bold]\x1b[2J\n")
    assert done.returncode == 0
    assert "Tom (unknown)" in done.stdout
    assert "[bold]I think so[/bold]" in done.stdout
    assert "--patient" in done.stdout
    assert "\x1b" not in done.stdout


def test_a_bad_file_exits_with_a_message(run_sounding):
    done = run_sounding("transcript", "gone.vtt")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "gone.vtt: no such file or folder. Check the path.\n"
