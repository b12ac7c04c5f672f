from base64 import b64encode
from io import BytesIO
from zipfile import ZipFile

from roundkeeper.files import to_yaml
from roundkeeper.service.pictures import MOST_UNUSED
from roundkeeper.service.players import SetApproval
from tests.art import BLUE, RED, opened, plain_picture
from tests.campaigns.evenings import Evening
from tests.live.test_fog import cellar


def test_an_upload_brings_its_pictures_and_a_download_takes_them_away_again(server):
    def upload(files):
        sent = {name: b64encode(data).decode() for name, data in files.items()}
        return server.gm.post("/api/encounters/upload", json={"files": sent, "to_mend": True})

    data = cellar()
    data["map"]["picture"] = "art/Cellar.PNG"
    files = {"cellar.yaml": to_yaml(data).encode()}
    assert "did not come with this one" in upload(files).json()["problems"][0]["message"]
    saved = upload({"cellar.png": plain_picture(RED)} | files).json()
    with ZipFile(BytesIO(server.gm.get(f"/api/encounters/{saved['id']}/file").content)) as archive:
        again = upload({name: archive.read(name) for name in archive.namelist()}).json()
    picture = server.gm.get(f"/api/pictures/{again['data']['map']['picture']}")
    assert (picture.headers["content-type"], opened(picture.content).getpixel((0, 0))) == ("image/webp", RED)


def test_a_request_never_names_a_picture_on_the_servers_disk(server, tmp_path):
    (tmp_path / "own.png").write_bytes(plain_picture(RED))
    refusal = server.gm.post("/api/fights", json={"encounter": cellar(backdrop=str(tmp_path / "own.png"))})
    assert (refusal.status_code, "did not come with" in refusal.text) == (422, True)


def test_a_player_sets_their_portrait_on_their_sheet_and_has_no_other_picture(server):
    gm = server.gm
    made = gm.post("/api/campaigns", json={"name": "Portraits", "encounter": cellar()}).json()["campaign"]
    home = f"/api/campaigns/{made}"
    link = gm.post(f"{home}/players", json={"characters": ["Ada"]}).json()["link"]
    player = server.client(link.rpartition("=")[2])
    own, secret = (
        who.post("/api/pictures", content=plain_picture((1, 2, 3 + (who is gm)))).json()
        for who in (player, gm)
    )
    sheet = gm.get(home).json()["characters"][0] | {"portrait": own["picture"]}
    assert player.put(f"{home}/own-sheet", json={"name": "Ada", "sheet": sheet}).status_code == 200
    assert [player.get(f"/api/pictures/{one['picture']}").status_code for one in (own, secret)] == [200, 404]
    assert "a new portrait" in gm.get(f"{home}/history").text
    sent = [
        player.post("/api/pictures", content=plain_picture((9, 9, tone))) for tone in range(MOST_UNUSED + 1)
    ]
    assert [one.status_code for one in sent] == [201] * MOST_UNUSED + [400]


def test_an_upload_is_refused_to_a_spectator_and_past_its_limit(server):
    spectator = server.client(server.seat(server.fight("pause-fair")))
    assert spectator.post("/api/pictures", content=plain_picture(BLUE)).status_code == 403
    refusal = server.gm.post("/api/pictures", content=bytes(20_000_001))
    assert (refusal.status_code, "20 MB" in refusal.json()["message"]) == (413, True)


def test_a_player_is_told_whether_a_portrait_waits(serve):
    server = serve()
    evening = Evening(server.database)
    path, sam = f"/api/fights/{evening.begin().id}/portrait", server.client(evening.seat("Sam").token)
    for approval, colour in (("none", RED), ("edits", BLUE)):
        evening.gm(SetApproval(approval))
        picture = sam.post("/api/pictures", content=plain_picture(colour)).json()["picture"]
        assert sam.post(path, json={"who": "ada", "picture": picture}).json() == {"waits": approval != "none"}
    assert f'data-portrait="{picture}"' in server.gm.get("/campaigns/1").text
