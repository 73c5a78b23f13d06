import pytest

from parsers.limits import Unreadable
from parsers.markup import parse_html, text_of_html, words_of_html
from parsers.words import OwnWords


def spanned(words, kind):
    return [words.text[start:end] for start, end in getattr(words, kind)]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<i>Vo</i><u>te</u>: M<span>ira</span>", "Vote: Mira"),
        ("one<br>two<br><br>three", "one\ntwo\n\nthree"),
        ("<p>one</p>\n  <div><div>two</div></div>three", "one\ntwo\nthree"),
        ("<ul><li>one<li>two</ul>", "one\ntwo"),
        ("<table><tr><td>kill<td>Mira<tr><td>scan<td>Milo</table>", "kill Mira\nscan Milo"),
        ('vote <div style="display:inline">Mira</div> now', "vote Mira now"),
        ("vote\n   <i> Mira</i>&nbsp;&amp; &lt;b&gt;", "vote Mira & <b>"),
        ("<pre>kill Mira\nscan Milo</pre>", "kill Mira\nscan Milo"),
        ('<div style="white-space: pre-wrap">one\ntwo</div>', "one\ntwo"),
        ("vo\u200bte Mi&#8203;ra", "vote Mira"),
        ("<title>t</title><style>p{}</style><script>x</script><!-- c -->hi", "hi"),
        ('vote Bo<img class="smilies" alt=":D">ude', "vote Bo:Dude"),
        ('hi <img alt=";)"> <img src="/smilies/1.gif" alt="Wink"> <img alt="map.png">', "hi ;) Wink"),
        ("https://forum.example/t/1", "https://forum.example/t/1"),
        ("", ""),
    ],
)
def test_text_reads_as_a_browser_shows_it(html, text):
    assert words_of_html(html).text == text


def test_a_name_that_cloudflare_took_for_an_address_is_restored():
    scrambled = bytes([0x5A, *(byte ^ 0x5A for byte in "Bø@home.now".encode())]).hex()
    assert (
        words_of_html(f'vote <a data-cfemail="{scrambled}">[email protected]</a>').text == "vote Bø@home.now"
    )
    assert words_of_html('<a data-cfemail="zz">as shown</a>').text == "as shown"


@pytest.mark.parametrize(
    "other",
    [
        "<blockquote><blockquote>old</blockquote><b>vote Milo</b></blockquote>",
        "<code>vote Milo</code>",
        "<s>Milo</s>",
        "<strike>Milo</strike>",
        "<del>Milo</del>",
        '<span style="TEXT-DECORATION: line-through">Milo</span>',
        '<div class="signature">vote Milo</div>',
    ],
)
def test_quotes_code_struck_text_and_what_the_caller_selects_are_left_out(other):
    html = f"vote {other} Mira"
    assert words_of_html(html, leave_out=".signature").text.split() == ["vote", "Mira"]
    assert "Milo" in text_of_html(html)


def test_a_quote_parts_the_lines_around_it():
    assert words_of_html("vote<blockquote>x</blockquote>Mira").text == "vote\nMira"


def test_the_element_itself_is_neither_left_out_nor_marked():
    words = words_of_html(parse_html("<blockquote>vote Mira</blockquote>").blockquote, marked="blockquote")
    assert (words.text, words.marked) == ("vote Mira", ())


@pytest.mark.parametrize(
    "bold",
    [
        "<b>vote Mira</b>",
        "<strong> vote <i>Mira</i> </strong>",
        "<b>vote</b> <b>Mira</b>",
        "<h2>vote Mira</h2>",
        '<span style="font-weight: 700">vote Mira</span>',
        '<span style="font: bold 12px serif">vote Mira</span>',
        '<div style="display:inline;font-weight:bold">vote Mira</div>',
        '<span class="ballot">vote Mira</span>',
    ],
)
def test_bold_in_any_form_is_marked(bold):
    assert spanned(words_of_html(f"<br> so {bold} then", marked=".ballot"), "marked") == ["vote Mira"]


def test_bold_lines_are_marked_one_by_one():
    assert spanned(words_of_html("<b>unvote</b><br><b>vote Mira</b>"), "marked") == ["unvote", "vote Mira"]


def test_a_bold_tag_that_a_style_turns_off_marks_nothing():
    assert words_of_html('<b style="font-weight:normal">vote Mira</b>').marked == ()


@pytest.mark.parametrize(
    "style",
    [
        "display: none",
        "visibility:hidden",
        "opacity: 0",
        "font-size: 1px",
        "font-size: 0",
        "font-size: 10%",
        "font-size: .1em",
        "color: transparent",
        "color: rgba(0, 0, 0, 0.02)",
        "color: White",
        "color: #FEFEFE",
        "color: #000 !important; background: black !important",
    ],
)
def test_invisible_text_is_kept_and_flagged(style):
    words = words_of_html(f'hi <span style="{style}">vote <b>Mira</b></span> all')
    assert (words.text, spanned(words, "hidden")) == ("hi vote Mira all", ["vote Mira"])


def test_sizes_and_colours_are_inherited():
    shrunk = '<i style="font-size:50%"><i style="font-size:50%">vote</i></i>'
    blended = '<table bgcolor="navy"><tr><td><font color="#000080">vote</font></table>'
    assert words_of_html(shrunk).hidden == words_of_html(blended).hidden == ((0, 4),)


@pytest.mark.parametrize(
    "html",
    [
        '<span style="font-size: 75%; color: red">vote Mira</span>',
        '<div style="font-size: 0"><span style="font-size: 14px">vote Mira</span></div>',
        '<div style="background-color: black"><span style="color: white">vote Mira</span></div>',
        '<div class="spoiler"><button>Show</button><div style="display: none">vote Mira</div></div>',
        '<div class="hider-body" style="display:none">vote Mira</div>',
        "<details>vote Mira</details>",
    ],
)
def test_small_coloured_or_folded_text_is_plain_own_words(html):
    words = words_of_html(html)
    assert (words.text, words.hidden) == ("vote Mira", ())


def test_white_text_shows_on_a_dark_theme():
    assert words_of_html('<font color="white">vote</font>', background="#222").hidden == ()


def test_bbcode_that_a_broken_tag_left_in_the_page_is_understood():
    words = words_of_html(
        '[quote="In <a>post 3</a>, Bo"]<b>vote Milo</b>[/quote]<br>[b]vote <i>Mira</i><br>bye'
    )
    assert (words.text, spanned(words, "marked")) == ("vote Mira\nbye", ["vote Mira"])


def test_nesting_is_read_up_to_the_limit_and_refused_past_it():
    assert words_of_html("<div>" * 100 + "deep").text == "deep"
    for html in ("<div>" * 102, "<blockquote>" * 90_000):
        with pytest.raises(Unreadable, match="nested more than 100 deep"):
            words_of_html(html)


def test_nothing_of_one_post_is_left_for_the_next():
    with pytest.raises(Unreadable):
        words_of_html("<b>" * 200 + "refused")
    for unfinished in ("", "<b>open", "<!-- open", "<script>open", '<a href="open', "<plaintext>open"):
        words_of_html(unfinished)
        assert words_of_html("plain <i>words</i>") == OwnWords("plain words")


def test_an_element_that_is_too_deep_is_refused_too():
    page = parse_html("<p></p>")
    inner = page.p
    for _ in range(101):
        inner = inner.append(page.new_tag("i"))
    with pytest.raises(Unreadable, match="nested"):
        text_of_html(page.p)


def test_only_own_text_counts_towards_the_length_limit():
    long = "x" * 200_001
    assert words_of_html(f"<blockquote>{long}</blockquote>hi").text == "hi"
    with pytest.raises(Unreadable, match="longer than 200,000"):
        words_of_html(long)


def test_a_flood_of_tags_is_refused():
    with pytest.raises(Unreadable, match="more than 100,000 tags"):
        words_of_html("<br>" * 100_001)


@pytest.mark.parametrize("selector", ["span.loud, .shout", "span[class~=loud], :is(.shout)"])
def test_text_and_a_parsed_page_are_read_alike_whatever_the_selector(selector):
    html = (
        '<i class="loud">a</i> <span class="x loud">b</span><!-- c --> d<rt>e</rt> <p class="shout">f</div>'
    )
    for source in html, parse_html(html):
        words = words_of_html(source, marked=selector)
        assert (words.text, spanned(words, "marked")) == ("a b d\nf", ["b", "f"])
