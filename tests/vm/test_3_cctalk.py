from tests.vm.bartop import WIRING

ONE_EURO = 4  # its position in the simulated acceptor


def test_a_cctalk_coin_on_the_serial_port_is_credited(bartop):
    with bartop.cctalk_acceptor() as acceptor:
        bartop.set_up(WIRING + '[coins]\nacceptor = "cctalk"\n[coins.cctalk]\nport = "/dev/ttyS1"\n')
        bartop.reach("attract")
        before = bartop.see("cctalk-before")
        bartop.wait("the acceptor to take a coin", lambda: acceptor.accepts(ONE_EURO) and acceptor.insert(ONE_EURO))
        bartop.wait("the coin to show", lambda: bartop.coins_shown)
        bartop.see_change("cctalk-credited", before)
        assert bartop.books()["cents"] == 100
        assert bartop.coins_shown == [(100, 100, 2)]
        bartop.stop()
        assert not acceptor.accepts(ONE_EURO)
