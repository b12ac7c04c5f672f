import json
import re

import pytest

from roundkeeper import Edit
from tests.web.table.scenes import SKIRMISHES, skirmish


@pytest.mark.parametrize("game", SKIRMISHES)
def test_everyone_on_offer_can_join_the_fight(game, serve):
    server = serve()
    fight = server.fight(skirmish(game))
    path = f"/api/fights/{fight.id}/panels/add"
    panel = server.gm.get(path).text
    assert 'label="Example: ' in panel
    offered = re.findall(r"""<option value='([^']*)' data-side="(\w+)\"""", panel)
    for sheet, side in offered:
        fight.edit(Edit("add", side=side, sheet=json.loads(sheet)), "now")
    assert len(fight.view().cards) == 3 + len(offered) > 6
