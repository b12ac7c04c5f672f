"""A Pause as one seat may see it."""

from roundkeeper.engine.state import PARTY
from roundkeeper.engine.views import (
    Badge,
    Card,
    ClueBoard,
    ClueCard,
    Fact,
    Place,
    SquareBoard,
    Token,
    Tone,
    Track,
    View,
    Viewer,
    card,
)
from roundkeeper.engine.words import counted, identity
from roundkeeper.games.pause.clues import every_clue, finds
from roundkeeper.games.pause.health import (
    CRITICAL_BOXES,
    critical_box,
    full_health,
    normal_health,
    wound_name,
)
from roundkeeper.games.pause.powers import ABERRATION
from roundkeeper.games.pause.state import BREAK_ID, FEET_PER_SQUARE, TRAITS, Break, Fighter, Pause


def view_pause(pause: Pause, viewer: Viewer) -> View:
    seen = [fighter for fighter in pause.fighters.values() if viewer.sees(fighter)]
    the_break = pause.the_break
    pools = [Track("et", "External Time", pause.external_time, "dice")]
    if viewer.gm or the_break.is_understood():
        pools.append(
            Track("mended", "Break mended", the_break.successes, "bar", high=the_break.successes_needed)
        )
    if pause.scene:
        pools.insert(0, Track("round", "Round", pause.round_of_next_step()))
    is_paused = not pause.in_normal_time()
    return View(
        phase=f"Round {pause.round}" if pause.round else "The Pause begins",
        cards=[_card(pause, fighter, viewer) for fighter in seen],
        order=_order(pause),
        board=_board(pause, seen, viewer),
        pools=pools if is_paused else [],
        facts=_break_facts(the_break, viewer) if is_paused else [Fact("Normal time", "nothing costs PT")],
        clues=_clues(pause, viewer),
    )


def _card(pause: Pause, fighter: Fighter, viewer: Viewer) -> Card:
    to_hit = [Fact("TN to hit", str(fighter.sheet.target_number))]
    if fighter.sheet.ranged_surcharge:
        to_hit.append(Fact("To shoot at it", f"+{fighter.sheet.ranged_surcharge} PT"))
    # The sheet of one of the Lost would show whether chaos has turned it.
    if not viewer.knows(fighter) or (fighter.fate in ("lost", "turned") and not viewer.gm):
        return card(fighter, [], _badges(fighter) + _wounds_dealt(fighter), to_hit)
    badges = _badges(fighter)
    if fighter.fallen and fighter.returns_in_round:
        badges.append(Badge(f"returns in round {fighter.returns_in_round}", "plain", "P70"))
    box = 0 if fighter.fallen else critical_box(pause, fighter)
    if pause.in_normal_time():
        tracks = [track for track in _tracks(fighter, box) if track.key != "pt"]
        return card(fighter, tracks, badges, _sheet(fighter) + to_hit)
    if pause.scene and fighter.id in pause.waiting:
        badges.append(Badge("Waiting", "plain", "P91"))
    if box:
        badges.append(Badge("+1 PT to act" if box == 1 else "+1 PT to act or move", "bad", "P21"))
    return card(fighter, _tracks(fighter, box), badges, _sheet(fighter) + to_hit)


def _wounds_dealt(fighter: Fighter) -> list[Badge]:
    """What it has been dealt in plain sight since it last fell. How much it has been healed is a secret."""
    wounds = [counted(fighter.crits_seen, "crit wound")] if fighter.crits_seen else []
    wounds += [wound_name(fighter.damage_seen)] if fighter.damage_seen else []
    return [Badge(f"took {' + '.join(wounds)}", "plain", "P17")] if wounds and not fighter.fate else []


def _tracks(fighter: Fighter, box: int) -> list[Track]:
    boxes = normal_health(fighter) // 2
    marks = [f"{number:+}" for number in range(boxes, -CRITICAL_BOXES - 1, -1) if number]
    left = full_health(fighter) - fighter.damage
    status = "gone" if not left else f"on -{box}" if box else "unhurt" if not fighter.damage else "hurt"
    tone: Tone = "bad" if box or not left else "plain"
    return [
        Track("pt", "PT", fighter.personal_time, "dice"),
        Track(
            "health", "Health", left, "boxes", high=full_health(fighter), text=status, tone=tone, marks=marks
        ),
    ]


def _badges(fighter: Fighter) -> list[Badge]:
    badges = []
    if fighter.fallen:
        badges.append(
            Badge("Dead", "bad", "P16") if fighter.side == PARTY else Badge("Defeated", "bad", "P69")
        )
    if fighter.fate in ("lost", "turned"):
        badges.append(Badge("Lost", "bad", "P81"))
    elif fighter.locked_out and not fighter.fate:
        badges.append(Badge("Locked Out", "bad", "P26", "Locked Out"))
    if fighter.unlocks_in_round and not fighter.fate:
        badges.append(Badge(f"back in round {fighter.unlocks_in_round}", "good", "P31"))
    if fighter.braced:
        badges.append(Badge("Braced", "good", "P52", "Braced"))
    if fighter.tool_mode and not fighter.fate:
        badges.append(Badge("Tool mode", "plain", "P23", "Tool mode"))
    if fighter.places_to_shift:
        badges.append(Badge(f"{fighter.places_to_shift:+} places next round", "plain", "P59"))
    return badges


def _ranks_to_choose(fighter: Fighter) -> str:
    """Each point of KNO has brought a Domain point, which is by now a rank or a point in hand."""
    sheet = fighter.sheet
    left = sheet.knowledge - sum(sheet.domains.values()) - sheet.domain_points
    return f"{counted(left, 'Domain rank')} (our ruling P15)" if left > 0 and fighter.side == PARTY else ""


def _sheet(fighter: Fighter) -> list[Fact]:
    sheet = fighter.sheet
    forms = (("melee", sheet.melee_damage), ("ranged", sheet.ranged_damage))
    attacks = ", ".join(f"{form} {wound_name(damage)}" for form, damage in forms if damage)
    ranks = sheet.domains | ({ABERRATION: sheet.aberration_rank} if sheet.aberration_rank else {})
    facts = [
        Fact("Still to choose", _ranks_to_choose(fighter)),
        Fact("Traits", ", ".join(f"{trait} {sheet.trait(trait)}" for trait in TRAITS)),
        Fact("Anchor", f"{sheet.anchor} ({attacks})") if sheet.anchor else Fact("Attacks", attacks),
        Fact("Domains", ", ".join(f"{name} {rank}" for name, rank in ranks.items())),
        Fact("Domain points", str(sheet.domain_points or "")),
        Fact("Starting PT", str(sheet.starting_time)),
    ]
    return [fact for fact in facts if fact.text]


def _order(pause: Pause) -> list[Place]:
    places = [
        *(Place(one, "done", str(pause.fighters[one].initiative)) for one in pause.have_acted),
        *(Place(one, "now", str(pause.fighters[one].initiative)) for one in [pause.current] if one),
        *(Place(one, "waiting", str(pause.fighters[one].initiative or "")) for one in pause.yet_to_act),
    ]
    return [] if pause.outcome else [place for place in places if pause.fighters[place.id].standing()]


def _board(pause: Pause, seen: list[Fighter], viewer: Viewer) -> SquareBoard | None:
    grid = pause.grid
    if grid is None:
        return None
    tokens = [Token(thing.id, thing.name, thing.at, "object") for thing in pause.things.values()]
    tokens += [Token(place.id, place.name, place.at, "place") for place in pause.places.values()]
    if viewer.gm or pause.break_shows():
        tokens.append(Token(BREAK_ID, "the Break", pause.the_break.at, "goal"))
    tokens += [Token(fighter.id, fighter.name, fighter.at, span=fighter.span) for fighter in seen]
    return SquareBoard(grid.width, grid.height, list(grid.walls.values()), tokens, FEET_PER_SQUARE, "ft")


def _clues(pause: Pause, viewer: Viewer) -> ClueBoard | None:
    """The Coordinator's are in the encounter's order, so that each keeps its number."""
    cards = {}
    if viewer.gm:
        names = {key: one.name for key, one in (pause.things | pause.places).items()} | {
            BREAK_ID: "the Break"
        }
        for clue in every_clue(pause):
            cards[identity(clue.text)] = ClueCard(clue.text, names.get(clue.where, ""), found=False)
    for key, find in finds(pause).items():
        source = ": ".join(filter(None, [find.earlier, find.source]))
        cards[key] = ClueCard(find.text, source, kept=viewer.gm and find.keep)
    return ClueBoard(list(cards.values()), viewer.gm) if cards or viewer.gm else None


def _break_facts(the_break: Break, viewer: Viewer) -> list[Fact]:
    facts = []
    if the_break.hidden:
        facts.append(Fact("The Break", "not yet found"))
    elif not the_break.is_understood():
        facts.append(Fact("The Break", "more clues are needed to mend it"))
    if viewer.gm or the_break.is_understood():
        means = f"{the_break.cure_domain} {the_break.cure_rank}" if the_break.cure_domain else "Anchor tools"
        facts.append(Fact("Cure", f"{means}, {the_break.cure_trait}, TN {the_break.target_number}"))
    return facts
