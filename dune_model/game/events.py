"""The log lines about Treachery cards. Other events stand beside their rules."""

from dune_model.game.components import Card, Cards, Count, Faction
from dune_model.game.uses import Use
from dune_model.spec import Event, value


@value
class LotOpened(Event):
    opener: Faction

    def __str__(self) -> str:
        return f"a lot comes up, and {self.opener} opens"


@value
class LotTaken(Event):
    by: Faction

    def __str__(self) -> str:
        return f"{self.by} takes the lot"


@value
class Defaulted(Event):
    by: Faction

    def __str__(self) -> str:
        return f"{self.by} cannot pay, and the lot starts again"


@value
class NothingToDraw(Event):
    def __str__(self) -> str:
        return "there is no card to draw"


@value
class Peeked(Event):
    card: Card

    def __str__(self) -> str:
        return f"Atreides sees {self.card}"


@value
class Received(Event):
    by: Faction
    card: Card

    def __str__(self) -> str:
        return f"{self.by} gets {self.card}"


@value
class Handed(Event):
    giver: Faction
    taker: Faction
    count: Count

    def __str__(self) -> str:
        return f"{self.giver} hands {self.taker} {self.count} face down"


@value
class HandedCards(Event):
    giver: Faction
    taker: Faction
    cards: Cards

    def __str__(self) -> str:
        return f"{self.taker} gets {', '.join(map(str, self.cards))} from {self.giver}"


@value
class Discarded(Event):
    by: Faction
    count: Count
    shown: Cards

    def __str__(self) -> str:
        return f"{self.by} discards {', '.join(map(str, self.shown)) or f'{self.count} face down'}"


@value
class KaramaAttempted(Event):
    by: Faction
    use: Use

    def __str__(self) -> str:
        return f"{self.by} attempts a Karama ({self.use})"


@value
class KaramaSpent(Event):
    by: Faction
    card: Card
    use: Use

    def __str__(self) -> str:
        return f"{self.by}'s Karama goes through"


@value
class KaramaFailed(Event):
    by: Faction

    def __str__(self) -> str:
        return f"{self.by}'s Karama does nothing"


@value
class Cancelled(Event):
    use: Use

    def __str__(self) -> str:
        return f"the {self.use.id.removeprefix('cancel-').replace('-', ' ')} is cancelled"


@value
class Settled(Event):
    use: Use

    def __str__(self) -> str:
        return f"the {self.use.id.removeprefix('cancel-').replace('-', ' ')} stands"


@value
class PowerUsed(Event):
    by: Faction
    use: Use

    def __str__(self) -> str:
        return f"{self.by} uses its special Karama ({self.use})"


@value
class KullDeclared(Event):
    def __str__(self) -> str:
        return "Kull Wahad is declared"


@value
class KullStood(Event):
    against: Faction

    def __str__(self) -> str:
        return f"{self.against} may play no Karama this phase"


@value
class SemutaPlayed(Event):
    by: Faction

    def __str__(self) -> str:
        return f"{self.by} plays Semuta Drug"
