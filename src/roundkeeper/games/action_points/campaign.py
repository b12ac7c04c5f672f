"""Between fights: Health and items carry over, and rests heal."""

from roundkeeper.engine.campaign import Activity, Camp, CampaignRules
from roundkeeper.engine.goods import as_entries
from roundkeeper.engine.table import Table
from roundkeeper.engine.words import slug
from roundkeeper.games.action_points.goods import ActionPointsGoods
from roundkeeper.games.action_points.rests import LONG_REST, SHORT_REST, take_rest
from roundkeeper.games.action_points.state import Battle, Fighter


def _rest(rest: str, summary: str) -> Activity:
    def run(camp: Camp[Battle], table: Table, _: None) -> None:
        for fighter in camp.party():
            take_rest(camp.state, table, fighter, rest)
            CAMPAIGN.carry_over(camp, fighter)

    return Activity(slug(rest), rest, "A39", summary, run)


class ActionPointsCampaign(CampaignRules[Battle, Fighter]):
    activities = (
        _rest(SHORT_REST, "Everyone regains half their maximum Health."),
        _rest(LONG_REST, "Everyone regains all their Health."),
    )

    goods = ActionPointsGoods()

    def carry_over(self, camp: Camp[Battle], who: Fighter) -> None:
        member = camp.members[who.id]
        # A sheet cannot hold a dead character's wounds, and the GM may yet bring them back.
        left = 1 if who.dead else who.health
        member.write_loss("wounds", left, who.sheet.health, member.sheet["health"])
        items = as_entries(one.item.name for one in who.items for _ in range(one.count))
        member.write("items", items, usual=[])
        member.write("effects", None)
        member.fate = "Dead" if who.dead else ""


CAMPAIGN = ActionPointsCampaign()
