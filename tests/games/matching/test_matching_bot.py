import pytest

from cabinet.games.contract import A
from cabinet.games.matching.bot import MatchingBot
from cabinet.games.matching.rules import Matching
from cabinet.games.matching.sizes import PRESETS


def play(deck, seed):
    """The rules at the end, and how often the bot turned a card that it had seen and got no pair for it."""
    rules = Matching(seed, {"matching.deck": deck})
    bot = MatchingBot(rules, seed + 1)
    seen, slips = set(), 0
    while not rules.result:
        inputs = bot.move()
        rules.step(inputs)
        if inputs.pressed & A:
            slips += rules.mismatched and bool(seen.intersection(rules.turned))
            seen.update(rules.turned if rules.mismatched else ())
    return rules, slips


class Blindfold:
    """The rules with no way to look under a card."""

    def __init__(self, rules):
        self._rules = rules
        self.cards = [None] * len(rules.cards)

    def __getattr__(self, name):
        assert name != "looks_seed"
        return getattr(self._rules, name)


def test_the_bot_usually_clears_4x4_and_forgets_now_and_then():
    games = [play("4x4", seed) for seed in range(30)]
    assert sum(rules.cleared for rules, _ in games) >= 27
    assert 8 <= sum(slips > 0 for _, slips in games) < 30


@pytest.mark.long
def test_the_bot_over_a_thousand_games():
    games = [play("4x4", seed) for seed in range(1000)]
    cleared, forgot = sum(rules.cleared for rules, _ in games), sum(slips > 0 for _, slips in games)
    print(f"cleared {cleared}, forgot in {forgot}, mean score {sum(rules.score for rules, _ in games) / 1000:.0f}")
    assert cleared >= 950 and 300 <= forgot <= 950


def test_the_bot_plays_the_same_when_it_cannot_look_under_the_cards():
    rules = Matching(5, {"matching.deck": "4x4"})
    bot = MatchingBot(Blindfold(rules), 6)
    while not rules.result:
        rules.step(bot.move())
    assert rules.found_at == play("4x4", 5)[0].found_at
    assert rules.cleared


@pytest.mark.parametrize("preset", PRESETS)
def test_the_bot_finds_pairs_on_every_deck_size(preset):
    assert len(play(preset, 3)[0].found_at) >= 2
