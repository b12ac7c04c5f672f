import pytest

from roundkeeper.engine.errors import Illegal
from roundkeeper.engine.moves import Move
from tests.games.pause.scenes import MAP, foe, hero, question, refusal, run_to, scene, step

ADEPT = {"domains": "Correlation 5, Exchange 5", "pt": 12}


def pool(size, best):
    return [best] + [1] * (size - 1)


def test_example_9_a_lower_rank_at_its_own_price_and_no_higher_one():
    pause = scene([hero(domains="Correlation 4", wounds=3)])
    step(pause, Move("correlation-2-heal", "ada"), dice=[6, 1])
    assert (pause.external_time, pause.fighters["ada"].damage) == (2, 2)
    with pytest.raises(Illegal):
        question(pause).option("correlation-5-heal", "ada")


@pytest.mark.parametrize(("rank", "tn", "half_boxes"), [(2, 6, 1), (3, 7, 2), (4, 8, 3), (5, 9, 4)])
def test_correlation_heals_and_harms_by_its_table(rank, tn, half_boxes):
    pause = scene([hero(**ADEPT | {"pt": 16}), hero("Bo", wounds=5)], [foe(effects="Braced")])
    step(pause, Move(f"correlation-{rank}-heal", "bo"), dice=pool(rank, tn - 1))
    step(pause, Move(f"correlation-{rank}-heal", "bo"), dice=pool(rank, tn))
    step(pause, Move(f"correlation-{rank}-harm", "gnaw"), dice=pool(rank, tn) * 2)
    assert (pause.fighters["bo"].damage, pause.fighters["gnaw"].damage) == (5 - half_boxes, half_boxes)


def test_healing_stops_at_full_health_and_works_in_tool_mode():
    pause = scene([hero(**ADEPT, wounds=1, anchor={"mode": "tool"})])
    step(pause, Move("correlation-5-heal", "ada"), dice=pool(5, 9))
    assert (pause.fighters["ada"].damage, refusal(pause, "correlation-2-heal", "ada")) == (0, "P59")


def test_correlation_reaches_only_melee_range():
    pause = scene([hero(**ADEPT, at=[0, 0])], [foe(at=[10, 0])], map=MAP)
    assert refusal(pause, "correlation-2-harm", "gnaw") == "P58"


@pytest.mark.parametrize(
    ("power", "tn", "target", "order"),
    [
        ("1-hasten", 5, "d", "bdce"),
        ("3-hasten", 7, "d", "dbce"),
        ("5-hasten", 9, "e", "ebcd"),
        ("5-hasten", 9, "c", "cbde"),
        ("1-delay", 5, "b", "cbde"),
        ("5-delay", 9, "d", "bced"),
    ],
)
def test_a_shift_moves_a_turn_still_to_come_and_stops_at_either_end(power, tn, target, order):
    pause = scene([hero(**ADEPT), *map(hero, "BCDE")], [])
    step(pause, Move(f"correlation-{power}", target), dice=pool(int(power[0]), tn))
    assert pause.yet_to_act == list(order)


@pytest.mark.parametrize(("target", "order"), [("ada", ["b", "ada", "c"]), ("b", ["ada", "c", "b"])])
def test_a_shift_on_one_who_is_acting_or_has_acted_falls_in_the_next_round_only(target, order):
    pause = scene([hero(**ADEPT), hero("B"), hero("C")], [])
    pause.have_acted, pause.yet_to_act = ["b"], ["c"]
    step(pause, Move("correlation-1-delay", target), dice=[5])
    for round_number, expected in ((1, order), (2, ["ada", "b", "c"])):
        run_to(pause, round_number)
        step(pause, dice=[9, 8, 7])
        assert pause.yet_to_act == expected


@pytest.mark.parametrize(
    ("user", "target", "dice", "damage"),
    [
        pytest.param({}, {}, [5, 5], 0, id="no accuracy roll after a failure"),
        pytest.param({}, {}, [6, 1, 5, 5], 0, id="the accuracy roll can miss"),
        pytest.param({"kno": 4}, {}, [1, 1, 6, 6, 1], 1, id="KNO modifies the first roll"),
        pytest.param({"per": 4}, {}, [6, 1, 1, 1, 6], 1, id="the user's PER the second"),
        pytest.param({}, {"per": 4}, [9, 1], 0, id="the target's PER the first"),
        pytest.param({}, {"per": 4, "hea": 4}, [9, 6, 6, 1], 1, id="and not the second"),
    ],
)
def test_a_domain_against_the_unwilling(user, target, dice, damage):
    pause = scene([hero(traits=user, **ADEPT)], [foe(traits=target)])
    step(pause, Move("correlation-2-harm", "gnaw", 2), dice=dice)
    assert (pause.fighters["gnaw"].damage, pause.external_time) == (damage, 2)


def test_a_willing_target_does_not_resist():
    pause = scene([hero(**ADEPT), hero("Bo", {"per": 5}, wounds=1)])
    step(pause, Move("correlation-2-heal", "bo"), dice=[6, 1])
    assert pause.fighters["bo"].damage == 0


def test_discards_on_different_rolls_do_not_add_up():
    pause = scene(
        [hero(traits={"per": 1}, domains="Correlation 2", pt=2)], [foe(traits={"per": 4}, revealed=True)]
    )
    assert question(pause).option("correlation-2-harm", "gnaw").amount.default == 2


@pytest.mark.parametrize(
    ("switch", "feet", "rolls"),
    [("unwilling", 5, 2), ("never", 10, 1), ("beyond-melee", 5, 1), ("beyond-melee", 10, 2)],
)
def test_when_there_is_an_accuracy_roll(switch, feet, rolls):
    fields = {"domains": {"Zap": {"effect": "harm", "range": 10}}, "rules": {"accuracy_roll": switch}}
    pause = scene([hero(domains="Zap 1", at=[0, 0])], [foe(at=[feet, 0])], map=MAP, **fields)
    step(pause, Move("zap-1-harm", "gnaw", 1), dice=[5] * rolls)
    assert pause.fighters["gnaw"].damage == 1


@pytest.mark.parametrize(
    ("rank", "feet", "tn"), [(1, 30, 6), (2, 45, 7), (3, 60, 8), (4, 75, 9), (5, 90, 10)]
)
def test_exchange_at_every_rank_is_an_action_and_not_the_move(rank, feet, tn):
    pause = scene([hero(**ADEPT, at=[0, 0])], [], map=MAP | {"walls": [[5, y] for y in range(0, 20, 5)]})
    ada, power = pause.fighters["ada"], f"exchange-{rank}-travel"
    with pytest.raises(Illegal, match="P61"):
        step(pause, Move(power, "ada", square=(feet // 5 + 1, 0)))
    for best, lands in ((tn - 1, 0), (tn, feet // 5)):
        step(pause, Move(power, "ada", square=(feet // 5, 0)), dice=pool(rank, best))
        assert ada.at == (lands, 0)
    assert (pause.external_time, refusal(pause, "walk")) == (2 * rank, None)


def test_exchange_moves_an_object_and_only_into_empty_space():
    objects = [{"name": "Crate", "at": [10, 0]}, {"name": "Vase", "at": [15, 0]}]
    pause = scene([hero(**ADEPT, at=[0, 0])], [foe(at=[20, 0])], map=MAP, objects=objects)
    squares = question(pause).option("exchange-1-travel", "@crate-1").destinations.squares
    assert not {(0, 0), (2, 0), (3, 0), (4, 0)} & set(squares)
    step(pause, Move("exchange-1-travel", "@crate-1", square=(8, 0)), dice=[6])
    assert pause.things["@crate-1"].at == (8, 0)


@pytest.mark.parametrize(("best", "damage", "square"), [(6, 1, (0, 0)), (7, 0, (6, 0))])
def test_example_10_synthesis_adds_the_costs_and_is_one_harder(best, damage, square):
    pause = scene([hero(**ADEPT, wounds=1, at=[0, 0])], [], map=MAP)
    parts = Move("correlation-2-heal", "ada"), Move("exchange-1-travel", "ada", square=(6, 0))
    step(pause, Move("synthesis"), *parts, Move("roll"), dice=pool(3, best))
    ada = pause.fighters["ada"]
    assert (pause.external_time, ada.damage, ada.at) == (3, damage, square)


def test_a_synthesis_is_at_most_tn_10_and_can_be_called_off_for_nothing():
    pause = scene([hero(**ADEPT)])
    parts = Move("exchange-5-travel", "ada"), Move("correlation-1-hasten", "ada")
    table = step(pause, Move("synthesis"), *parts, Move("cancel"))
    assert (table.asked[-1].option("roll").note, pause.external_time) == ("TN 10", 0)


def test_synthesis_is_refused_to_one_who_cannot_pay_for_two_parts():
    pause = scene(
        [hero(domains="Correlation 1, Zap 3", pt=3)], domains={"Zap": {"rank": 3, "effect": "harm"}}
    )
    assert refusal(pause, "synthesis") == "P38"


def test_a_written_power_is_4_plus_its_rank_and_may_be_left_to_the_coordinator():
    domains = {"Echo": {"rank": 2, "name": "Replay", "text": "The last minute again."}}
    pause = scene([hero(domains="echo 2")], domains=domains)
    step(pause, Move("echo-2-replay", "ada"), dice=[5, 5])
    table = step(pause, Move("echo-2-replay", "ada"), Move("rule", text="She saw who did it."), dice=[6, 1])
    assert table.asked[-1].who is None
    assert "The last minute again." in table.asked[-1].prompt()
    assert "She saw who did it." in table.log


def test_the_log_tells_the_accuracy_roll_from_the_first():
    pause = scene([hero(**ADEPT)])
    lines = step(pause, Move("correlation-2-harm", "gnaw", 2), dice=[6, 1, 5, 5]).log.splitlines()
    assert "for accuracy" in lines[2]
    assert lines[3:] == ["Ada rolls 5, 5 against TN 6.", "The Domain goes wide."]


def test_the_log_tells_of_a_shift_in_the_round_that_it_changes():
    pause = scene([hero(**ADEPT), hero("B")], [])
    assert "B can move no further up" in step(pause, Move("correlation-1-hasten", "b"), dice=[5]).log
    step(pause, Move("correlation-1-hasten", "ada"), dice=[5])
    run_to(pause, 1)
    assert "Ada moves 1 place up" in step(pause, dice=[1, 9]).log


@pytest.mark.parametrize(
    ("wounds", "last_line"),
    [(6, "Bo is on the -1 box."), (5, "Bo is healed of 1 lgt."), (4, "Bo is out of critical status.")],
)
def test_the_log_tells_when_healing_changes_what_someone_pays(wounds, last_line):
    pause = scene([hero(**ADEPT), hero("Bo", wounds=wounds)])
    assert step(pause, Move("correlation-2-heal", "bo"), dice=[6, 1]).log.endswith(last_line)


def test_a_synthesis_names_its_targets():
    parts = Move("exchange-1-travel", "ada"), Move("correlation-2-harm", "gnaw")
    table = step(scene([hero(**ADEPT)]), Move("synthesis"), *parts, Move("roll"), dice=[1, 1, 1])
    assert table.log.startswith("Ada joins Exchange 1 and Correlation 2 harm on Gnaw in Synthesis with 3 PT.")
