import pytest

from roundkeeper.files import InvalidFile, encounter_from_data, parse_encounter
from tests.files.samples import PLAIN, changed, problems

LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{level}: &a{level} [{f'*a{level - 1}, ' * 9}]\n" for level in range(1, 30)
)

PAST = {
    "2 MB": PLAIN + "#" * 2_000_000,
    "500 combatants": changed("enemies:\n", "enemies:\n" + "  - name: B\n" * 100_000),
    "32 levels": PLAIN + "notes: " + "[" * 100_000,
    "50,000 values": PLAIN + LAUGHS,
    "2,000,000 characters": PLAIN + f"a: &a {'x' * 10_000}\nb: [{'*a, ' * 300}]",
    "20,000 characters": PLAIN + "notes: " + "x" * 20_001,
    "500 keys": PLAIN + "".join(f"k{number}: 1\n" for number in range(500)),
    "200 characters": PLAIN + "k" * 201 + ": 1",
    "1,000 entries": changed("[Braced]", "a," * 1001),
}


@pytest.mark.parametrize("limit", PAST)
def test_a_file_past_a_limit_is_told_which(limit):
    (only,) = problems(PAST[limit])
    assert f"limit of {limit}" in only


def test_copies_count_toward_the_limit_on_combatants():
    crowd = changed("map: {width: 40, height: 20}\n", "", "type: lesser", "count: 499")
    assert parse_encounter(crowd).sheet.headcount() == 500
    assert problems(changed("499", "500", text=crowd)) == [
        "f.yaml:8: That makes 501 combatants. The limit is 500."
    ]


def test_a_flood_of_problems_is_cut_short():
    listed = problems(PLAIN + "".join(f"k{number}: 1\n" for number in range(400)))
    assert (len(listed), listed[-1]) == (101, "f.yaml: There are more problems than these 100.")


def test_data_that_holds_itself_is_refused():
    data = {"game": "pause"}
    data["party"] = [data]
    with pytest.raises(InvalidFile, match="levels of nesting"):
        encounter_from_data(data)
