from collections import Counter

from cabinet.games.dice import Dice


def test_a_seed_deals_the_same_in_every_version():
    cards = list(range(8))
    Dice(2026).shuffle(cards)
    assert cards == [0, 5, 2, 7, 1, 4, 3, 6]


def test_every_order_is_about_as_likely():
    dice, orders = Dice(1), Counter()
    for _ in range(6000):
        cards = [1, 2, 3]
        dice.shuffle(cards)
        orders[tuple(cards)] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
