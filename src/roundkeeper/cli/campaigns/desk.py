"""The GM at one campaign."""

from typing import TypeVar

from roundkeeper.campaigns.campaign import Campaign
from roundkeeper.live.actor import Actor, Command, Role
from roundkeeper.service.service import Service

R = TypeVar("R")


class Desk:
    def __init__(self, service: Service, campaign_id: str) -> None:
        self.service = service
        self._actor = Actor(Role.GM, campaign=campaign_id)

    @property
    def campaign(self) -> Campaign:
        """As it now stands."""
        return self.service.read.campaign(self._actor.campaign)

    def execute(self, command: Command[R]) -> R:
        return self.service.execute(self._actor, command)
