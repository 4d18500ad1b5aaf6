from gpiozero.pins.mock import MockFactory

from hardware.coins.choice import open_coins
from hardware.wiring.model import OutputPin, OutputWiring, Wiring
from tests.hardware.coins.bench import LOCKOUT_PIN, wait_for


def test_a_hung_game_loop_locks_coins_out_until_it_polls_again():
    with MockFactory() as factory:
        wiring = Wiring(outputs=OutputWiring(lockout=OutputPin(LOCKOUT_PIN)))
        door, _ = open_coins(wiring, factory, list, int, sleep=lambda seconds: None, stall_seconds=0.01)
        pin = factory.pin(LOCKOUT_PIN)

        def levels():
            return [bool(change.state) for change in pin.states]

        door.accept(True)
        wait_for(lambda: levels() == [False, True, False])
        door.poll(0)
        wait_for(lambda: levels() == [False, True, False, True, False])
        door.close()
