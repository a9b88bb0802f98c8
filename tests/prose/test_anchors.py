import pytest

from campaign.prose import anchors, secrets

FORD, MILL, CAMP = "We crossed the ford at noon.", "Odo gave us bread. He smiled.", "We camped under the pines."


def after_a_players_edit(typed, edited):
    public, taken = secrets.take_out(typed)
    return secrets.put_back(edited, anchors.follow(public, edited, taken))


def text(*paragraphs):
    return "\n\n".join(paragraphs)


@pytest.mark.parametrize(
    "mill",
    [
        pytest.param(f"{MILL} {{{{S}}}}", id="at its end"),
        pytest.param(f"{{{{S}}}} {MILL}", id="at its start"),
        pytest.param("Odo gave us {{S}} bread. He smiled.", id="within a sentence"),
        pytest.param(f"{MILL}\n\n{{{{S}}}}", id="as the next paragraph"),
    ],
)
@pytest.mark.parametrize("order", ["fmc mfc", "fmc fcm", "mfc fcm", "fcm mcf", "fmc cmf"])
@pytest.mark.parametrize("reworded", [False, True])
def test_a_secret_moves_with_its_paragraph(mill, order, reworded):
    def laid_out(letters, middle, changed):
        middle = middle.replace("gave", "sold").replace("smiled", "grinned") if changed else middle
        return text(*({"f": FORD, "m": middle, "c": CAMP}[letter] for letter in letters))

    before, after = order.split()

    result = after_a_players_edit(laid_out(before, mill, False), laid_out(after, MILL, reworded))

    assert result == laid_out(after, mill, reworded)


@pytest.mark.parametrize(
    ("typed", "edited", "result"),
    [
        pytest.param(
            text(f"{FORD} {{{{A}}}}", f"{CAMP} {{{{B}}}}"),
            text(CAMP, FORD),
            text(f"{CAMP} {{{{B}}}}", f"{FORD} {{{{A}}}}"),
            id="two change places",
        ),
        pytest.param(
            text(FORD, f"{MILL} {{{{S}}}}", CAMP),
            text(FORD, CAMP),
            text(f"{FORD} {{{{S}}}}", CAMP),
            id="its paragraph is cut",
        ),
        pytest.param(
            text(FORD, f"{MILL} {{{{S}}}}", CAMP),
            text(FORD, "Nothing alike.", CAMP),
            text(FORD, "Nothing alike. {{S}}", CAMP),
            id="its paragraph is rewritten",
        ),
        pytest.param(
            "Odo gave us bread. {{S}} He smiled.",
            text("He smiled.", FORD, "Odo gave us bread."),
            text("He smiled.", FORD, "Odo gave us bread. {{S}}"),
            id="its paragraph is split",
        ),
        pytest.param(
            "- Rope {{cursed}}\n- Bread\n- Salt",
            "- Bread\n- Salt\n- Rope",
            "- Bread\n- Salt\n- Rope {{cursed}}",
            id="a list",
        ),
        pytest.param(text("{{S}}", FORD, CAMP), text(CAMP, FORD), text("{{S}}", CAMP, FORD), id="one at the top stays"),
        pytest.param(
            text("Yes.", "Yes. {{S}}", CAMP),
            text(FORD, "Yes.", "Yes.", CAMP),
            text(FORD, "Yes.", "Yes. {{S}}", CAMP),
            id="a repeated paragraph",
        ),
    ],
)
def test_a_secret_keeps_its_place(typed, edited, result):
    assert after_a_players_edit(typed, edited) == result
