import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from roundkeeper import GM, SPECTATOR, Database, Edit, Forbidden, Illegal, Malformed, Reply, export_fight
from roundkeeper.service.posts.courier import Courier, send_all, send_next
from roundkeeper.service.posts.status import post_status
from roundkeeper.service.posts.webhooks import SetPing, SetWebhook, check_address
from roundkeeper.store.posts import retry_now
from roundkeeper.text.posts.markup import MARKDOWN
from tests.campaigns.parties import BOTS, begin, finish, saga
from tests.live.fights import start
from tests.posts.stand_in import SECRET, StandIn
from tests.posts.tables import ADA, BO, answer, by_post

ADA_ID, BO_ID, GM_ID = "1" * 18, "2" * 18, "3" * 18


@pytest.fixture
def discord():
    with StandIn() as server:
        yield server


@pytest.fixture
def fight(discord):
    """Its first post has been sent and forgotten."""
    fight = by_post()
    for who, user in (("ada", ADA_ID), ("bo", f"<@{BO_ID}>"), ("@gm", GM_ID)):
        fight.do(SetPing(who, user))
    fight.do(SetWebhook(discord.address))
    send(fight)
    discord.requests.clear()
    return fight


def send(fight):
    """Gives the notices."""
    notices = []
    send_all(fight.database, notices.append)
    return notices


def webhook_status(fight):
    return post_status(fight.database, fight.now).webhook


def discord_users(fight, viewer=GM):
    players = post_status(fight.database, fight.now, viewer).players
    return {one.id: one.discord_user for one in players if one.discord_user}


def notes(fight, *texts):
    for text in texts:
        fight.note(text, public=True)


def pings(discord):
    return [user for message in discord.accepted for user in message["allowed_mentions"]["users"]]


def test_a_whole_fight_goes_out_in_order_in_posts_that_fit(discord):
    fight = start("action-points", controls=BOTS)
    fight.do(SetWebhook(f"{discord.address}?thread_id=77"))
    assert discord.requests == []
    assert send(fight) == []
    assert discord.text.splitlines()[1:] == MARKDOWN.log(fight.log(SPECTATOR))
    assert len(discord.accepted) == len(discord.requests) > 1
    assert {path.partition("?")[2] for _, path, _, _ in discord.requests} == {"thread_id=77&wait=true"}


def test_narration_goes_with_the_log_and_only_the_newly_awaited_player_is_pinged(fight, discord):
    answer(fight, Reply("brace", narration="Hold *on*."), ADA)
    answer(fight, Reply("end"), ADA)
    answer(fight, Reply("brace"), BO)
    answer(fight, Reply("something-else", text="I shout."), BO)
    answer(fight, Reply("allow", amount=1))
    send(fight)
    assert discord.text.startswith(r"Ada: Hold \*on\*.")
    assert f"**Waiting for Bo.** <@{BO_ID}>" in discord.text
    assert pings(discord) == [BO_ID, GM_ID, BO_ID]


def test_a_character_called_everyone_pings_nobody(discord):
    fight = by_post(first="@everyone")
    fight.do(SetPing("bo", BO_ID))
    fight.do(SetWebhook(discord.address))
    answer(fight, Reply("brace", narration=f"<@{BO_ID}> @here"))
    send(fight)
    assert [message["allowed_mentions"] for message in discord.accepted] == [{"parse": [], "users": []}] * 2
    assert "Waiting for @\u200beveryone." in discord.text
    assert not any(mention in discord.text for mention in ("@everyone", "@here", "<@2"))


@pytest.mark.parametrize("letter", ["*", "\U0001f409", "@"])
def test_the_longest_narration_arrives_whole(fight, discord, letter):
    answer(fight, Reply("end", narration=letter * 2000))
    assert send(fight) == []
    assert discord.text.count(MARKDOWN.escape(letter)) >= 2000


def test_an_undo_posts_a_correction_and_a_redo_the_lines_again(fight, discord):
    answer(fight)
    fight.undo()
    fight.redo()
    send(fight)
    first, correction, again = (message["content"] for message in discord.accepted)
    assert correction.splitlines() == [
        "**Correction:** 1 line taken back.",
        "~~Ada stays still.~~",
        f"**Waiting for Ada.** <@{ADA_ID}>",
    ]
    assert again == first


def test_secrets_and_refused_answers_post_nothing(fight, discord):
    fight.note("The butler did it.")
    fight.edit(Edit("change", "gnaw-1", "wounds", 1))
    fight.undo()
    with pytest.raises(Illegal):
        answer(fight, Reply("melee", "gnaw-1", 99))
    send(fight)
    assert discord.requests == []


@pytest.mark.parametrize(
    "limit",
    [
        (429, '{"retry_after": 0.15}', {"Retry-After": "3000"}),
        (429, "<html>Slow down</html>", {"Retry-After": "0.15"}),
        (200, "{}", {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.15"}),
    ],
)
def test_a_rate_limit_is_sat_out_and_the_order_kept(fight, discord, limit):
    discord.script.append(limit)
    notes(fight, "one", "two")
    assert send(fight) == []
    assert discord.text == "Note: one\nNote: two"
    assert discord.requests[1][0] - discord.requests[0][0] >= 0.15


def test_a_long_rate_limit_leaves_the_posts_waiting(fight, discord):
    discord.script.append((429, '{"retry_after": 3000}', {}))
    notes(fight, "one")
    notices = []
    with Courier(fight.database, notices.append):
        pass
    retry_now(fight.database)
    assert not send_next(fight.database, notices.append)
    assert notices == ["Still waiting to be sent: 1 post. `roundkeeper post send` tries again."]


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_dead_hook_is_turned_off_with_a_notice_until_a_new_one_is_set(fight, discord, status):
    discord.script.append((status, "{}", {}))
    notes(fight, "one", "two")
    (notice,) = send(fight)
    answer(fight)
    assert send(fight) == []
    assert f"turned off: it answered {status}" in notice
    assert (len(discord.requests), webhook_status(fight).on, webhook_status(fight).notice) == (
        1,
        False,
        notice,
    )
    fight.do(SetWebhook(discord.address))
    send(fight)
    assert discord.text.count("Note: two") == discord.text.count("Ada stays still.") == 1


def test_a_post_that_is_refused_does_not_block_the_rest(fight, discord):
    discord.script.append((400, "{}", {}))
    notes(fight, "one", "two")
    assert "set aside" in send(fight)[0]
    assert (discord.text, webhook_status(fight).refused) == ("Note: two", 1)


def test_posts_wait_out_a_failing_server(fight, discord):
    discord.script.append((502, "", {}))
    notes(fight, "one", "two")
    assert send_all(fight.database, lambda _: None, patience=0) == 2
    retry_now(fight.database)
    assert send(fight) == []
    assert discord.text == "Note: one\nNote: two"


def test_two_programs_send_each_post_once_and_in_order(tmp_path, discord):
    path = tmp_path / "shared.sqlite"
    fight = by_post(Database(path))
    fight.do(SetWebhook(discord.address))
    notes(fight, *"abcdef")
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda _: send_all(Database(path), pytest.fail), range(2))) == [0, 0]
    assert discord.text.splitlines()[-6:] == [f"Note: {letter}" for letter in "abcdef"]
    assert len(discord.requests) == 7


def test_the_address_is_in_no_log_notice_or_export(caplog):
    caplog.set_level(logging.DEBUG)
    fight, notices = begin(), []
    with StandIn() as discord:
        fight.do(SetWebhook(discord.address))
        send(fight)
    notes(fight, "To a closed port.")
    send_next(fight.database, notices.append)
    assert "could not be reached" in notices[0]
    seen = [
        caplog.text,
        notices,
        webhook_status(fight),
        fight.log(),
        export_fight(fight),
        saga(fight).export(),
    ]
    assert SECRET not in str(seen)


def test_a_campaigns_next_fight_pings_the_same_people(discord):
    first = begin()
    first.do(SetPing("Ada", ADA_ID))
    finish(first)
    second = begin(database=first.database)
    second.do(SetWebhook(discord.address))
    assert discord_users(second) == {"ada": ADA_ID}


def test_a_player_sets_only_their_own_id(fight):
    for who in ("bo", "@gm"):
        with pytest.raises(Forbidden):
            fight.do(SetPing(who, ADA_ID), ADA)
    with pytest.raises(Malformed, match="long number"):
        fight.do(SetPing("ada", "@ada"), ADA)
    assert discord_users(fight, ADA) == {"ada": ADA_ID}


@pytest.mark.parametrize("host", ["discord.com", "discordapp.com", "canary.discord.com"])
@pytest.mark.parametrize("path", ["/api/webhooks/12/a-B_3", "/api/v10/webhooks/12/a?thread_id=5"])
def test_discords_own_addresses_pass_the_web_forms_check(host, path):
    assert check_address(f" https://{host}{path}\n", discord_only=True) == f"https://{host}{path}"


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example/api/webhooks/1/a",
        "https://discord.com@other.example/api/webhooks/1/a",
        "https://other.example/discord.com/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../../users",
        "http://127.0.0.1:8000/api/webhooks/1/a",
    ],
)
def test_any_other_passes_only_the_command_lines(address):
    assert check_address(address) == address
    with pytest.raises(Malformed, match="not a Discord webhook"):
        check_address(address, discord_only=True)


@pytest.mark.parametrize(
    "address", ["", "hook.example/a", "ftp://hook.example/a", "http://[", "http://a:b/", "http://a/ b"]
)
def test_what_is_no_address_is_refused(address):
    with pytest.raises(Malformed, match="begins with https://"):
        check_address(address)
