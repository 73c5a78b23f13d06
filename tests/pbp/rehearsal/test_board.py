from parsers.forums import read_page
from pbp.clock import system_clock
from pbp.rehearsal.board import StandInBoard


def test_the_saved_thread_holds_every_post_and_players_html_stays_text(tmp_path):
    with StandInBoard(system_clock) as board:
        for number in range(12):
            board.post_as("<Ada>", f"[quote=Bo]hm[/quote]<script>{number}</script>")
        page = read_page(board.save(tmp_path / "forum").read_bytes())
    assert [(post.author, post.words.text) for post in page.posts[1:]] == [
        ("<Ada>", f"<script>{number}</script>") for number in range(12)
    ]
