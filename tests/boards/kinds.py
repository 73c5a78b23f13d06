"""Every stand-in. What must hold on every forum is tested on each of these."""

from pbp.rehearsal.board import StandInBoard
from tests.boards import read_only
from tests.boards.base import Choosy
from tests.boards.blogger import BloggerBoard
from tests.boards.discourse import DiscourseBoard
from tests.boards.mybb import MyBBBoard
from tests.boards.roleplayerguild import GuildBoard
from tests.boards.xenforo import XenForoApiBoard, XenForoBoard


class PhpBBBoard(Choosy, StandInBoard):
    per_page = 10
    quote, bold = "[quote]{}[/quote]", "[b]{}[/b]"

    def _refusal(self, form):
        return super()._refusal(form) or self.refusal(form["message"])


WITH_MESSAGES = [PhpBBBoard, MyBBBoard, XenForoApiBoard, DiscourseBoard]
WRITABLE = [*WITH_MESSAGES, GuildBoard]
READ_ONLY = [
    XenForoBoard,
    BloggerBoard,
    read_only.SMFBoard,
    read_only.VBulletin3Board,
    read_only.VBulletin4Board,
    read_only.Invision4Board,
    read_only.Invision5Board,
    read_only.HomeMadeBoard,
]
ALL = WRITABLE + READ_ONLY
