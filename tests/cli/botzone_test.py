"""The file for upload to Botzone."""

import pytest
from tests.support.program import run, zimo

BOTZONE_HAND = """3
0 0 2
PASS
1 0 0 0 0 W1 W2 W3 B2 B3 B4 T4 T6 W7 W8 F1 F1 J1
PASS
2 T5
"""


def test_the_file_for_botzone_stands_alone_and_plays_as_the_command(tmp_path):
    upload = tmp_path / "zimo.elfbin"
    zimo("export", "--format", "botzone", "--out", upload)
    played = run(upload, input=BOTZONE_HAND, env={}).stdout
    assert played == "PLAY J1\n>>>BOTZONE_REQUEST_KEEP_RUNNING<<<\n"
    assert played == zimo("botzone", input=BOTZONE_HAND).stdout
    # A program that needs a C library names the loader near its start.
    assert b"ld-linux" not in upload.read_bytes()[:4096]

    upload.write_bytes(upload.read_bytes()[:-100])
    assert "is cut short" in run(upload, input=BOTZONE_HAND, status=2).stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--rules", "mcr:min_value=0"], "Botzone plays mcr"),
        (["--agent", "general"], "scoring=official"),
    ],
)
def test_botzone_is_refused_a_bot_for_another_game(tmp_path, flags, cause):
    out = tmp_path / "zimo.elfbin"
    result = zimo(
        "export", "--format", "botzone", "--out", out, *flags, status=2
    )
    assert cause in result.stderr and not out.exists()
