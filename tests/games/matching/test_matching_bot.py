from collections import Counter
from itertools import product
from statistics import median, quantiles

import pytest

from cabinet.games.contract import A, Inputs
from cabinet.games.dice import Dice
from cabinet.games.matching.bot import DEMO_SKILL, BotPlayer, MatchingBot, Skill
from cabinet.games.matching.sizes import PRESETS
from tests.games.matching.player import Player

NOVICE = Skill(step_ticks=14, look_ticks=28, forget_percent_per_card=20, max_cards_remembered=6, lapse_percent=5)
EXPERT = Skill(step_ticks=5, look_ticks=12, forget_percent_per_card=3, max_cards_remembered=20, lapse_percent=1)


def play(deck, seed, mode="classic", skill=DEMO_SKILL, **facts):
    return play_out(Player(deck, seed, mode, **facts).rules, seed + 1, skill)


def play_out(rules, seed, skill=DEMO_SKILL):
    bot = MatchingBot(rules, seed, skill)
    while not rules.over:
        rules.step(bot.move())
    return rules


def play_counting_slips(seed):
    """The rules at the end, and how often the bot turned a card that it had seen and got no pair for it."""
    rules = Player(seed=seed).rules
    bot, hand = MatchingBot(rules, seed + 1), rules.hands[0]
    seen, slips = set(), 0
    while not rules.over:
        inputs = bot.move()
        rules.step(inputs)
        if inputs.pressed & A and hand.mismatched:
            slips += bool(seen.intersection(hand.turned))
            seen.update(hand.turned)
    return rules, slips


class Blindfold:
    """The rules, or their table, with no way to look under a card."""

    def __init__(self, real):
        self._real = real
        if hasattr(real, "table"):
            self.table = Blindfold(real.table)

    def __getattr__(self, name):
        assert name not in ("cards", "looks_seed")
        return getattr(self._real, name)


def test_the_bot_usually_clears_4x4_and_forgets_now_and_then():
    games = [play_counting_slips(seed) for seed in range(20)]
    assert sum(rules.table.cleared for rules, _ in games) >= 18
    assert 4 <= sum(slips > 0 for _, slips in games) < 20


@pytest.mark.parametrize(("mode", "sticks"), [("classic", 1), ("versus", 1), ("versus", 2)])
def test_the_bot_plays_the_same_when_it_cannot_look_under_the_cards(mode, sticks):
    rules = Player("4x4", 5, mode, sticks=sticks).rules
    bot = MatchingBot(Blindfold(rules), 6)
    while not rules.over:
        rules.step(bot.move())
    assert rules.finds == play("4x4", 5, mode, sticks=sticks).finds
    assert {find.player for find in rules.finds} == set(range(1, rules.players + 1))
    assert rules.table.cleared


@pytest.mark.parametrize("seed", range(3))
def test_by_turns_two_players_who_swap_sides_play_the_very_same_game(seed):
    def finds(starter, follower):
        rules = Player("4x4", seed, "versus").rules
        rules.hands[0].player = starter
        bots = {
            side: BotPlayer(rules, side, Dice(number), DEMO_SKILL) for number, side in enumerate((starter, follower))
        }
        while not rules.over:
            rules.step(Inputs.of_two(bots[1].move(), bots[2].move()))
        return [find._replace(player=find.player == starter) for find in rules.finds]

    assert len(finds(1, 2)) == 8
    assert finds(1, 2) == finds(2, 1)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_bot_finds_pairs_on_every_deck_size(preset):
    assert len(play(preset, 3).finds) >= 2


@pytest.mark.long
def test_the_bot_over_a_thousand_games():
    games = [play_counting_slips(seed) for seed in range(1000)]
    cleared, forgot = sum(rules.table.cleared for rules, _ in games), sum(slips > 0 for _, slips in games)
    print(f"cleared {cleared}, forgot in {forgot}, mean score {sum(rules.score for rules, _ in games) / 1000:.0f}")
    assert cleared >= 950 and 300 <= forgot <= 950


@pytest.mark.long
def test_the_ladder_lasts_a_novice_about_75_seconds_and_an_expert_scores_at_least_double():
    seconds, scores = {}, {}
    for name, skill in (("novice", NOVICE), ("expert", EXPERT)):
        classic = median(play("4x4", seed, skill=skill).score for seed in range(200))
        games = [play("4x4", seed, "ladder", skill) for seed in range(200)]
        seconds[name] = sum(rules.tick for rules in games) / 200 / 60
        scores[name] = quantiles((rules.score for rules in games), n=10)
        tables = sorted(Counter(len(rules.tables) for rules in games).items())
        print(f"{name}: classic {classic}; ladder {seconds[name]:.1f} s, deciles {scores[name]}, tables {tables}")
    assert 70 <= seconds["novice"] <= 80
    assert scores["expert"][4] >= 2 * scores["novice"][4]


def assert_even(what, first, second):
    print(f"{what}: {first} to {second}")
    assert first + second >= 700
    assert abs(first - second) <= 2.6 * (first + second) ** 0.5  # a fair coin strays further once in a hundred


@pytest.mark.long
def test_at_once_neither_side_has_an_edge_over_a_thousand_games():
    wins = Counter(play("4x4", seed, "versus", sticks=2).winner for seed in range(1000))
    assert_even("at once, player 1 against player 2", wins[1], wins[2])


@pytest.mark.long
def test_by_turns_neither_side_nor_the_starter_has_an_edge_over_a_thousand_games():
    """Each of 500 deals is played twice, once with each player starting."""
    wins = Counter()
    for seed, starter in product(range(500), (1, 2)):
        rules = Player("4x4", seed, "versus").rules
        rules.hands[0].player = starter
        wins[starter, play_out(rules, seed + 1).winner] += 1
    assert_even("by turns, player 1 against player 2", wins[1, 1] + wins[2, 1], wins[1, 2] + wins[2, 2])
    assert_even("by turns, the starter against the other", wins[1, 1] + wins[2, 2], wins[1, 2] + wins[2, 1])
