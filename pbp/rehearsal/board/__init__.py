"""A small board on loopback that speaks phpBB's login, paging, posting and private messages."""

from pbp.rehearsal.board.message_pages import StandInMessage
from pbp.rehearsal.board.pages import StandInPost
from pbp.rehearsal.board.stand_in import StandInBoard

__all__ = ["StandInBoard", "StandInMessage", "StandInPost"]
