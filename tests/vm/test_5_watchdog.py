from tests.vm.bartop import needs_pins


@needs_pins
def test_a_frozen_cabinet_is_restarted_and_its_player_refunded(bartop):
    bartop.set_up()
    bartop.reach("attract")
    bartop.drop_coin()
    bartop.begin_game()
    frozen = bartop.unit("MainPID")
    bartop.run(f"kill -STOP {frozen}")
    still = bartop.see("watchdog-frozen")
    bartop.reach("attract")
    bartop.see_change("watchdog-back", still)
    bartop.see_motion("watchdog-back")
    assert "Watchdog timeout" in bartop.news()
    assert bartop.unit("MainPID") != frozen
    assert bartop.books()["refunds"] == 1
    assert "refunded" in bartop.news()
    bartop.begin_game()  # with no second coin
    assert bartop.books()["coins"] == 1
