import pytest

from bot.drawing.type import drawable, line


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("Łódź → Zoë", "Łódź → Zoë"),
        ("Київ, Ёлкино, Ђурђево, Қазақ", "Київ, Ёлкино, Ђурђево, Қазақ"),
        ("Θεσσαλονίκη", "Θεσσαλονίκη"),
        ("Ἀθῆναι", "Αθηναι"),
        ("\uff37olf", "Wolf"),
        ("A 🐺 B", "A B"),
        ("狼 Pack", "? Pack"),
        ("🐺", "?"),
    ],
)
def test_a_letter_that_the_font_lacks_is_never_drawn_as_a_box(text, drawn):
    assert drawable(text) == drawn
    assert line(text, 32).tobytes() == line(drawn, 32).tobytes()
