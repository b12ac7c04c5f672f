"""`check` reads a house-rules file by itself."""

import pytest

from tests.cli.driving import command, written


@pytest.mark.parametrize(
    "text",
    ["PT cap: yes", "game: pause\npt_cap: yes", "game: pause\nrules: {pt_cap: yes}", "rules:\n  pt_cap: yes"],
)
def test_each_form_is_read_back(tmp_path, text):
    path = written(tmp_path, text)
    assert command("check", path, "--json").json == {
        "games": ["pause"],
        "rules": {"pt_cap": True},
        "warnings": [],
    }
    assert command("check", path).out.split() == [
        "House",
        "rules",
        "(Pause)",
        "pt_cap:",
        "true",
        "No",
        "problems",
        "found.",
    ]


def test_rules_that_name_no_game_may_suit_several(tmp_path):
    games = command("check", written(tmp_path, "max_rounds: 20"), "--json").json["games"]
    assert {"pause", "paper-story"} <= set(games)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "pt_cap: maybe\nmax_ronds: 3",
            [":1: 'pt_cap' should be yes or no", ":2: There is no key 'max_ronds'"],
        ),
        ("game: pause\nrules:\n  pt_kap: yes", [":3: There is no key 'pt_kap' here. Did you mean 'pt_cap'?"]),
        (
            "game: pause\nrules: {pt_cap: yes}\nenemies: [{name: Rat}]",
            [":1: 'party' is missing. It can be left out only where a campaign is named."],
        ),
        ("game: paws\npt_cap: yes", [":1: There is no game 'paws'."]),
    ],
)
def test_its_problems_have_their_lines(tmp_path, text, expected):
    result = command("check", written(tmp_path, text))
    assert result.status == 2
    assert all(part in line for part, line in zip(expected, result.err.splitlines(), strict=True))
