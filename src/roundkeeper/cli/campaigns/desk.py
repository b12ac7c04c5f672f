"""The GM at one campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.cli.arguments import argument
from roundkeeper.cli.opening import home
from roundkeeper.live.actor import Actor, Command, R, Role
from roundkeeper.service.service import Service

Name = Annotated[str, argument("NAME", "The campaign.")]
Who = Annotated[str, argument("WHO", "A character's name.")]


class Desk:
    def __init__(self, service: Service, campaign_id: str) -> None:
        self.service = service
        self.actor = Actor(Role.GM, campaign=campaign_id)

    @property
    def campaign(self) -> Campaign:
        """As it now stands."""
        return self.service.read.campaign(self.actor.campaign)

    def execute(self, command: Command[R]) -> R:
        return self.service.execute(self.actor, command)


@contextmanager
def open_desk(name: str, to_read: bool = False) -> Iterator[Desk]:
    with home(to_read) as service:
        yield Desk(service, service.read.campaign_named(name).id)


def change(name: str, command: Command[str]) -> str:
    """Gives what it did."""
    with open_desk(name) as desk:
        return desk.execute(command)
