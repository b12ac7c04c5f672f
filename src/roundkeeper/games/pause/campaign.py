"""Between Pauses: what a Pause leaves on a sheet, and what the party can do before the next."""

from roundkeeper.engine.by_name import ids_for
from roundkeeper.engine.campaign import Activity, Camp, CampaignRules, Member, Written
from roundkeeper.engine.events import Event
from roundkeeper.engine.moves import Refusal
from roundkeeper.engine.options import Amount, Option
from roundkeeper.engine.questions import Choice, Topic
from roundkeeper.engine.table import Table
from roundkeeper.engine.views import Fact
from roundkeeper.engine.words import counted, slug, spelling
from roundkeeper.games.pause.aftermath import settle_aftermath
from roundkeeper.games.pause.checks import CHECK, roll_check, trait_check
from roundkeeper.games.pause.dice import SIDES
from roundkeeper.games.pause.healing import days_until_whole, pass_days
from roundkeeper.games.pause.health import LIGHT, MODERATE, full_health, wound_name
from roundkeeper.games.pause.kept_clues import bring_clues, keep_clues, tend_board
from roundkeeper.games.pause.powers import HIGHEST_RANK
from roundkeeper.games.pause.state import TRAITS, Fighter, Pause, Sheet

_LOST = "Lost"
_FATES = {"dead": "Dead", "lost": _LOST, "turned": "Corrupted"}

_KEEP = "keep"
_DOMAIN = Topic("domain", "Spending a Domain point", "P15")

_NEW_RANK = Event("P15", "{0} spends a Domain point on {1} {2}.")


def _spend_domain_point(camp: Camp[Pause], table: Table, fighter: Fighter) -> None:
    ranks = fighter.sheet.domains
    known = [power.domain for power in camp.state.catalogue.powers.values()]
    domains = {key: domain for domain, key in ids_for([_KEEP, *known]).items() if domain in known}
    options = []
    for key, domain in domains.items():
        rank = ranks.get(domain, 0)
        full = Refusal("P15", f"{domain} is rank {HIGHEST_RANK} already.") if rank >= HIGHEST_RANK else None
        options.append(Option(key, domain, "P15", note=f"now rank {rank}", refusal=full))
    options.append(Option(_KEEP, "Keep the point", "P15"))
    domain = domains.get(
        table.ask(Choice(fighter, _DOMAIN, "Which Domain gains a rank?", options)).action, ""
    )
    if domain:
        member = camp.members[fighter.id]
        member.write("domains", ranks | {domain: ranks.get(domain, 0) + 1})
        member.write("domain_points", fighter.sheet.domain_points - 1, usual=0)
        table.say(_NEW_RANK, fighter, domain, ranks.get(domain, 0) + 1)


def _call_check(camp: Camp[Pause], table: Table, fighter: Fighter) -> None:
    options = []
    for trait, name in TRAITS.items():
        check = trait_check(camp.state, fighter, trait)
        note = f"{check.dice}d{SIDES}" + (", with a penalty" if check.own else "")
        target = Amount(1, SIDES, check.tn, "TN", "P89")
        options.append(Option(slug(trait), trait, "P89", note=note, aliases=[name], amount=target))
    call = table.ask(Choice(None, CHECK, f"Which Trait does {fighter.name} roll, at what TN?", options))
    roll_check(camp.state, table, fighter, call.action.upper(), call.amount)


def _corrupt_the_lost(camp: Camp[Pause], table: Table, fighter: Fighter) -> None:
    """The end of a Pause over again, with nobody in it but one who is Locked Out."""
    camp.state.fighters = {fighter.id: fighter}
    fighter.locked_out = True
    settle_aftermath(camp.state, table)
    CAMPAIGN.carry_over(camp, fighter)


def _write_anchor(member: Member, sheet: Sheet) -> None:
    if sheet.corrupted:
        member.write("corrupted", True)
        member.write("anchor", None)
        return
    anchor = member.sheet.get("anchor", {})
    ranged = anchor.get("weapon") == "ranged"
    damage, usual = (sheet.ranged_damage, MODERATE) if ranged else (sheet.melee_damage, LIGHT)
    if damage and damage != anchor.get("damage", usual):
        member.write("anchor", anchor | {"damage": damage})


def _as_enemy(character: Written) -> Written:
    kept = ("name", "corrupted", "traits", "domains", "pt", "extra_boxes")
    return {key: character[key] for key in kept if key in character}


class PauseCampaign(CampaignRules[Pause, Fighter]):
    activities = (
        Activity("days", "Days pass", "P87", "Wounds heal, the worst box first.", pass_days),
        Activity(
            "domain",
            "Spend a Domain point",
            "P15",
            "One point buys one rank.",
            _spend_domain_point,
            lambda member: not member.fate and member.sheet.get("domain_points", 0) > 0,
            for_players=True,
        ),
        Activity(
            "check",
            "Roll a check",
            "P89",
            "A d10 for each point of a Trait.",
            _call_check,
            lambda member: not member.fate,
        ),
        Activity(
            "corrupt",
            "Corruption",
            "P81",
            "Chaos makes an enemy of one who is Lost, or sends them back without an Anchor.",
            _corrupt_the_lost,
            lambda member: member.fate == _LOST and not member.sheet.get("corrupted"),
        ),
        Activity(
            "clues", "Tend the clues", "P93", "Write one on the party's board, or strike one.", tend_board
        ),
    )

    def usual_rest(self) -> list[str]:
        return ["days"]

    def resume(self, state: Pause, kept: Written) -> None:
        bring_clues(state, kept)

    def carry_over(self, camp: Camp[Pause], who: Fighter) -> None:
        """Wounds go back into normal time (P85), along with all that the Pause earned."""
        member, sheet = camp.members[who.id], who.sheet
        # A sheet cannot hold a dead character's wounds, and the Coordinator may yet bring them back.
        wounds = min(who.damage, full_health(who) - 1)
        if wounds != member.sheet.get("wounds", 0):
            member.write("days_healed", None)
        member.write("wounds", wounds, usual=0)
        member.write("traits", {trait.lower(): sheet.trait(trait) for trait in TRAITS})
        member.write("pt", sheet.starting_time, usual=Sheet().starting_time)
        member.write("extra_boxes", sheet.extra_boxes, usual=0)
        member.write("domain_points", sheet.domain_points, usual=0)
        if _by_spelling(sheet.domains) != _by_spelling(member.sheet.get("domains", {})):
            member.write("domains", dict(sheet.domains), usual={})
        member.write("effects", None)
        _write_anchor(member, sheet)
        if who.fate in ("survived", "corrupted"):
            member.write("pauses", member.sheet.get("pauses", 0) + 1)
        member.fate = _FATES.get("dead" if who.fallen else who.fate, "")
        if who.fate == "turned":
            camp.new_enemies.append(_as_enemy(member.sheet))
        keep_clues(camp)

    def facts(self, camp: Camp[Pause], who: Fighter) -> list[Fact]:
        member = camp.members[who.id]
        facts = [Fact("Pauses", str(member.sheet.get("pauses", 0)))]
        if who.sheet.corrupted:
            facts.append(Fact("Corrupted", "has no Anchor, and cannot be Locked Out (P82, P84)"))
        if who.damage and not member.fate:
            days = days_until_whole(who, member.sheet.get("days_healed", 0))
            facts.append(Fact("Wounds", f"{wound_name(who.damage)}, whole in {counted(days, 'day')}"))
        return facts


def _by_spelling(ranks: dict[str, int]) -> dict[str, int]:
    return {spelling(domain): rank for domain, rank in ranks.items()}


CAMPAIGN = PauseCampaign()
