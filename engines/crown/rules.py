"""The house rules: the match's level and length, its variants and its laws."""

from dataclasses import dataclass

from engines.table import BadSetup, Table


@dataclass(frozen=True)
class Rules:
    match_level: int = 5
    rounds: int = 15
    turn_hours: float = 24
    heroic_king: bool = False
    king_slayer: bool = False
    the_king_and_i: bool = False
    burdened: bool = False
    guarded_hallows: bool = False
    radiance: bool = False
    cries_of_the_gods: bool = False

    @property
    def won_at_hallow(self) -> bool:
        return not (self.king_slayer or self.the_king_and_i)

    @property
    def team_size(self) -> int:
        return 2 if self.the_king_and_i else 1

    @property
    def save_dc(self) -> int:
        return 10 + self.match_level


def read_rules(table: Table) -> Rules:
    rules = table.read_rules(Rules)
    for name in ("match_level", "rounds", "turn_hours"):
        if getattr(rules, name) <= 0:
            raise BadSetup(f"{name} must be more than 0")
    victories = [name for name in ("heroic_king", "king_slayer", "the_king_and_i") if getattr(rules, name)]
    if len(victories) > 1:
        raise BadSetup(f"{' and '.join(victories)} each change how the match is won: choose one")
    return rules
