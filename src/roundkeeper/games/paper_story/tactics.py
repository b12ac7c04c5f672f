"""The answers that the rules' questions suggest. Nothing here is a rule: any legal answer would do."""

from roundkeeper.games.paper_story.records import Plan
from roundkeeper.games.paper_story.state import Fighter


def aim_of_part(user: Fighter, plan: Plan, people: list[Fighter], main: str) -> Fighter:
    """Harm goes where the main part's does, and help to whoever is worst hurt."""
    if plan.hostile():
        return next((who for who in people if who.id == main), people[0])
    friends = [who for who in people if who.camp == user.camp] or people
    return min(friends, key=lambda who: who.hp - who.sheet.max_hp)
