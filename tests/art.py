"""Pictures for tests, drawn here, and a room under fog."""

from copy import deepcopy
from io import BytesIO

from PIL import Image

from roundkeeper.engine.squares import square_name

RED, GREEN, BLUE, SAND = (200, 30, 30), (30, 160, 60), (30, 60, 200), (220, 200, 150)
MAP_COLOURS = [GREEN, BLUE, SAND, GREEN, BLUE, SAND, GREEN, BLUE, SAND, GREEN]


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(BytesIO(data))


def plain_picture(colour, size=(40, 40)):
    return saved(Image.new("RGB", size, colour))


def striped(colours, stripe=20, height=80):
    """Upright stripes, from the left."""
    image = Image.new("RGB", (stripe * len(colours), height))
    for place, colour in enumerate(colours):
        image.paste(colour, (place * stripe, 0, (place + 1) * stripe, height))
    return saved(image)


def with_a_fogged_room(data, is_furnished, picture=None):
    """The encounter with five more columns, under fog. If furnished, they have walls, things and an enemy."""
    data, scale = deepcopy(data), 5 if data["game"] == "pause" else 1
    plan = data["map"]
    first, height = plan["width"] // scale, plan["height"] // scale
    plan["width"] += 5 * scale
    plan["fog"] = [f"{square_name((first, 0))}-{square_name((first + 4, height - 1))}"]
    plan |= {"picture": picture} if picture else {}
    if is_furnished:
        plan["walls"] = [*([first * scale, row * scale] for row in range(2, height)), *plan.get("walls", [])]
        sleeper = {"name": "Sleeper", "count": 1, "at": [first * scale, scale]}
        data["enemies"].append(data["enemies"][0] | sleeper)
        if data["game"] == "pause":
            data["objects"] = [{"name": "Chest", "at": [first * scale, 0]}, *data.get("objects", [])]
    return data
