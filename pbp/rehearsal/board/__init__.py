"""A small board on loopback that speaks phpBB's login, paging and posting."""

from pbp.rehearsal.board.pages import StandInPost
from pbp.rehearsal.board.stand_in import StandInBoard

__all__ = ["StandInBoard", "StandInPost"]
