from tests.vm.bartop import needs_pins
from tests.vm.watched import COIN_CENTS


@needs_pins
def test_a_coin_and_a_whole_game_through_the_kernels_gpio_end_on_the_leaderboard(bartop):
    bartop.set_up()
    bartop.reach("attract")
    assert "_lgpio" in bartop.run(f"cat /proc/{bartop.unit('MainPID')}/maps")
    bartop.wait("the lockout to let coins in", lambda: bartop.output("lockout"))
    bartop.drop_coin()
    assert bartop.coins_shown == [(COIN_CENTS, COIN_CENTS, 1)]
    bartop.begin_game()
    table = bartop.see_motion("gpio-play")
    bartop.clear_the_table()
    bartop.sign()
    bartop.see_change("gpio-leaderboard", table)
    [score], books = bartop.scores(), bartop.books()
    assert [score["score"]] == bartop.scores_shown
    assert score["game"] == "matching" and score["score"] >= 200
    assert (books["cents"], books["coins"], books["plays"], books["refunds"]) == (COIN_CENTS, 1, 1, 0)
