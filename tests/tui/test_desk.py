from tests.support.screen import opened


async def test_the_result_and_its_bars_change_as_the_figures_are_typed():
    async with opened() as umpire:
        await umpire.press("f2")
        await umpire.type("fire 49 3 30")
        assert "Give the armour" in umpire.text
        await umpire.type(" 1")
        assert "1 armour = 28" in umpire.text
        await umpire.type("2")
        assert "12 armour = 17" in umpire.text
        assert any("▆" in row and "33/100" in row for row in umpire.rows)


async def test_a_topic_is_chosen_with_the_arrows_and_shows_its_example():
    async with opened() as umpire:
        await umpire.press("f2")
        await umpire.type("wirin")
        await umpire.press("down", "enter")
        assert "› wiring 2" in umpire.text
        assert "▆" in umpire.text


async def test_the_same_line_searches_the_rules_and_says_where_each_comes_from():
    async with opened() as umpire:
        await umpire.press("f2")
        await umpire.type("sevastopol")
        assert "Attack on the March" in umpire.text
        assert "printed" in umpire.text


async def test_the_desk_opens_over_a_question_and_leaves_it_as_it_was():
    async with opened("first-alamein") as umpire:
        await umpire.type("n axis move\nm a1 a2\n")
        saved = umpire.session.path.read_bytes()
        await umpire.type("l fire a3 k1 30\n")
        assert "a3 88mm at k1 Matilda" in umpire.text
        await umpire.press("escape")
        assert "d10 ›" in umpire.text
        assert umpire.session.path.read_bytes() == saved
