from roundkeeper import Edit
from roundkeeper.service.players import SeatPlayer
from roundkeeper.service.service import Service
from tests.campaigns.parties import OpenCampaign


def test_the_gms_page_and_a_players_show_the_clues_that_are_kept_and_no_others(server):
    scene = server.fight("pause-mystery", campaign="Overdue")
    scene.edit(Edit("clue", name="<i>Nobody</i> blinks."))
    scene.edit(Edit("end"))
    campaign = OpenCampaign(server.database, "Overdue")
    campaign.do(SeatPlayer(["Odile"], "Sam"))
    (seat,) = Service(server.database).read.players(campaign.id)
    for page in (server.gm.get(f"/campaigns/{campaign.id}"), server.client(seat.token).get("/player")):
        assert "&lt;i&gt;Nobody&lt;/i&gt; blinks." in page.text
        assert "handwriting" not in page.text
