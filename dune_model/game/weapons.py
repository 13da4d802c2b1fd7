"""What two revealed plans do to each other. Nothing here reads the table."""

from dune_model.game.choices import DEFENSES, FOR_WEAPON_SLOT, OF_KIND, SHIELDS, WEAPONS, Kind, Plan, just
from dune_model.game.components import POISONS, Card, Cards
from dune_model.game.roster import STRENGTH, ZOAL

KWISATZ_BONUS = 2
MIRROR, CHEMISTRY = Card.RICHESE_MIRROR_WEAPON, Card.IX_CHEMISTRY
TEETH, ARTILLERY, BURNERS = OF_KIND[Kind.POISON_TOOTH], OF_KIND[Kind.ARTILLERY_STRIKE], OF_KIND[Kind.STONE_BURNER]
#: Their owner makes a choice once the plans are shown.
NEED_A_CHOICE = TEETH | BURNERS


def wielded(plan: Plan, against: Plan) -> Card | None:
    """The weapon that a plan attacks with (WPN-8)."""
    weapon = against.weapon if plan.weapon is MIRROR else plan.weapon
    return weapon if weapon in WEAPONS.plus(CHEMISTRY) else None


def both_wield(one: Plan, other: Plan) -> Cards:
    return just(wielded(one, other)) | just(wielded(other, one))


def explodes(one: Plan, other: Plan) -> bool:
    """BAT-11. Weirding Way is no shield (WPN-5)."""
    return bool(both_wield(one, other) & OF_KIND[Kind.LASGUN]) and bool((one.cards() | other.cards()) & SHIELDS)


def strikes(attack: Plan, target: Plan) -> bool:
    """Whether its weapon kills the opposing leader, apart from those that hit both."""
    weapon = wielded(attack, target)
    if weapon in NEED_A_CHOICE | ARTILLERY:
        return False
    stops_projectiles = target.defense in SHIELDS | OF_KIND[Kind.WEIRDING_WAY]  # WPN-5, DEF-3
    if weapon in FOR_WEAPON_SLOT[Kind.PROJECTILE_WEAPON] and not stops_projectiles:
        return True
    if weapon in FOR_WEAPON_SLOT[Kind.POISON_WEAPON] and target.defense not in OF_KIND[Kind.POISON_DEFENSE]:
        return True
    return weapon in OF_KIND[Kind.LASGUN]


def dies(plan: Plan, against: Plan, activated: Cards) -> bool:
    """`activated` has a Tooth that was let loose, and a Stone Burner that was set to kill (WPN-6, WPN-7, WPN-9)."""
    if activated & BURNERS or (activated & TEETH and plan.defense is not CHEMISTRY):
        return True
    return strikes(against, plan) or (bool(both_wield(plan, against) & ARTILLERY) and plan.defense not in SHIELDS)


def disc(plan: Plan, against: Plan) -> int:
    """Its leader's strength in this battle, which is also the bounty (TLX-11)."""
    leader = against.leader if plan.leader is ZOAL else plan.leader
    return 0 if leader is None else STRENGTH[leader]


def score(plan: Plan, against: Plan, activated: Cards) -> int:
    """BAT-12, in half points, before the bonuses that the table adds."""
    if dies(plan, against, activated) or both_wield(plan, against) & ARTILLERY:
        return plan.half_points
    return plan.half_points + 2 * (disc(plan, against) + (KWISATZ_BONUS if plan.kwisatz_haderach else 0))


def is_unarmed(plan: Plan) -> bool:
    """ECA-9."""
    return not plan.cards() & (WEAPONS | DEFENSES)


def poison_by_role(plan: Plan, against: Plan) -> Cards:
    """HWC-14: Chemistry as a weapon, and a Mirror that copies poison."""
    is_poison = plan.weapon in Cards.of(CHEMISTRY, MIRROR) and wielded(plan, against) in POISONS.plus(CHEMISTRY)
    return just(plan.weapon) if is_poison else Cards.none()
