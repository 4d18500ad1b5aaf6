"""Who comes up to the cabinet in a week. Each takes the bar and a source of chance, and may leave on any screen."""

from itertools import cycle

from cabinet.options import spell
from cabinet.packs.in_use import offered_choices
from cabinet.packs.shelf import add_pack, read_packs, remove_pack
from cabinet.photos.job import ImportJob
from cabinet.settings import BUILTIN_PICTURES
from cabinet.texts import Refusal, languages
from hardware.usb_drive import open_drive
from tests.installed import GAMES
from tests.packs.making import EXAMPLE
from tests.soak.bar import JAM_TICKS, MINUTE, SECOND
from tests.soak.hands import BOTH_SIDES, Fingers, mashing
from tests.soak.players import begin_a_game, masher, pair, player, soloist, toucher

DAY_SECONDS = 24 * 60 * 60
DECK, PICTURES = "wedding", "matching.pictures"
MAX_PRESSES_TO_LEAVE = 80
_IN_A_MENU = ("down",) * 6 + ("a",) * 5 + ("up", "up", "left", "right", "right", "b", "start")
_ZONES = ("", "Europe/Bratislava", "Pacific/Kiritimati", "Pacific/Pago_Pago")
_ODD_CLOCKS = (0, -DAY_SECONDS, 946_684_800, 2**31 - 30, 4_102_444_770, 253_402_300_790)  # 1970 to 9999


def new_owner(bar, chance):
    """Comes first, and tries once what brings in code that stays: each language, a PIN, and the stick's errands."""
    store, stick = bar.store, open_drive().mount().folder
    for language, rotation in zip(reversed(languages()), cycle((0, 90)), strict=False):
        bar.set(language=language, rotation=rotation).wait(2 * MINUTE)
    for digits in ("1234", ""):
        store.wait_for(store.pin.set, digits)
    for errand in (store.back_up, store.restore):
        store.wait_for(errand, stick / "first.zip")
    store.wait_for(store.export, stick)
    ImportJob(store.folder, stick / "photos", DECK).wait()
    bar.set(**{PICTURES: DECK}).wait(MINUTE)
    bar.set(**{PICTURES: BUILTIN_PICTURES}).press("service")


def nobody(bar, chance):
    bar.wait(round(chance.randrange(10 * SECOND, 6 * MINUTE) * bar.patience))


def bent_coin(bar, chance):
    bar.drop_coin(chance.randrange(JAM_TICKS + 2, 2 * MINUTE))


def spilt_drink(bar, chance):
    """A switch sticks, in attract or in a game, and stays so while others come and go."""
    if chance.random() < 0.5:
        begin_a_game(bar, chance)
    bar.stick(chance.choice((*BOTH_SIDES, "service", "shutdown")))
    for visitor in chance.choices((nobody, player, toucher, masher), k=2):
        visitor(bar, chance)
        bar.walk_away()
    bar.stick(None)


def lost_operator(bar, chance):
    """Opens the menu, perhaps over a game, hits anything, and then either backs out or walks off."""
    if chance.random() < 0.3:
        begin_a_game(bar, chance)
    for _ in range(chance.randrange(1, 8)):
        if bar.scene == "service" and chance.random() < 0.5:
            bar.press("service")
        if bar.scene != "service":
            bar.press("service")
        if chance.random() < 0.3:
            bar.drop_coin()
        for _ in range(chance.randrange(4)):  # or the rows at the top would get all the presses
            if bar.scene == "service":
                bar.tap(*[chance.choice(("up", "down"))] * chance.randrange(9), "a")
        ticks = round(chance.randrange(40 * SECOND) * bar.patience)
        if chance.random() < 0.6:
            bar.work(mashing(chance, _IN_A_MENU, 8), ticks, "service")
        else:
            _poke_the_menu(bar, chance, ticks)
    if chance.random() < 0.7 and not (bar.store.settings.remap or str(bar["cursor"]).startswith("remap.")):
        _back_out(bar)


def _poke_the_menu(bar, chance, ticks):
    fingers, stops = Fingers(bar, chance), bar.ticks + ticks
    while bar.scene == "service" and bar.ticks < stops:
        fingers.fidget()
        bar.wait(3)
        if bar.scene == "service" and bar.supervisor.scene.wants_text and chance.random() < 0.2:
            bar.type_keys(_words(chance, 12) + chance.choice(("", "\b", "\n")))
    fingers.lift_all()


def clear_the_screen(bar):
    """Get back to attract through the service button, or by waiting if the menu will not close."""
    for _ in range(2):
        if bar.scene != "attract":
            bar.press("service")
    bar.walk_away()


def tidy_up(bar, chance):
    """Undoes what a lost hand in the menu has set that would keep everybody else out for the rest of the week."""
    store = bar.store
    if store.settings.remap:
        store.wait_for(store.settings.set_remap, {})
    for key, usual in (("touch.axes", "normal"), ("panel.sticks", 2)):
        if store.settings[key] != usual and chance.random() < 0.5:
            store.wait_for(store.settings.set, key, usual)
    if store.pin.is_set and chance.random() < 0.2:
        store.wait_for(store.pin.set, "")
    if store.events.running and chance.random() < 0.3:
        store.wait_for(store.events.end)
    if store.settings.own[PICTURES] != BUILTIN_PICTURES and chance.random() < 0.2:
        store.wait_for(store.settings.set, PICTURES, BUILTIN_PICTURES)
    for key in ("credit.cents", "coin.cents"):
        if not 20 <= store.settings.number(key) <= 100:
            store.wait_for(store.settings.set, key, chance.choice((20, 30, 50, 100)))


def _back_out(bar):
    """The switch test wants `b` held, and a text gives up its letters one by one."""
    for presses in range(MAX_PRESSES_TO_LEAVE):
        if bar.scene != "service":
            return
        bar.hold("b")
        bar.wait(3 * SECOND if presses % 8 == 7 else 3)
        bar.release("b")
        bar.wait(3)
    raise AssertionError(f"`b` does not lead out of the menu at {bar['cursor']}")


def owner(bar, chance):
    """Changes a few settings, as `cabinet settings` may at any moment, and sometimes empties the cash box."""
    if chance.random() < 0.3:
        begin_a_game(bar, chance)
    store = bar.store
    if chance.random() < 0.3:
        store.wait_for(store.settings.reset)
    for key in chance.sample(sorted(store.settings.own), 4):
        option = store.settings.option(key)
        if key == "time_zone":
            value = chance.choice(_ZONES)
        elif option.is_text:
            value = "A" + _words(chance, option.most - 1)
        else:
            value = option.nudge(option.default, chance.randint(-3, 3))
        try:
            store.wait_for(store.settings.set, key, spell(value))
        except Refusal as refusal:
            assert refusal.key == "store.last_game"
    bar.set(free_play=chance.random() < 0.15)
    if chance.random() < 0.2:
        store.wait_for(store.books.close_period)


def start_an_event(bar, chance):
    """Start an event with odd words, free or paid, that may ask its guests for their details."""
    store, events = bar.store, bar.store.events
    for old in events.all[3:]:
        store.wait_for(events.wipe, old)
    event = store.wait_for(events.create, f"Party {bar.ticks}")
    event = event._replace(
        title=_words(chance, 24),
        subtitle=_words(chance, 40),
        thanks=_words(chance, 60),
        games=tuple(chance.sample(sorted(GAMES), chance.randint(1, len(GAMES)))),
        deck=chance.choice(store.settings.option("matching.deck").choices),
        pictures=chance.choice(store.settings.option(PICTURES).choices),
        free_play=chance.random() < 0.7,
        wait_seconds=chance.choice((0, 10, 60)),
    )
    if chance.random() < 0.6:
        event = event._replace(
            consent="May we " + _words(chance, 390), fields=("E-mail", "W" * 24)[: chance.randrange(3)]
        )
    store.wait_for(events.edit, event)
    store.wait_for(events.start, event)
    bar.wait(2)
    return event


def organiser(bar, chance):
    """Runs a short event, freezes its boards, and then ends or wipes it."""
    store, events, event = bar.store, bar.store.events, start_an_event(bar, chance)
    for visitor in chance.sample((player, pair, toucher, masher), 4):
        visitor(bar, chance)
        bar.walk_away()
    store.wait_for(events.freeze, event, True)
    player(bar, chance)
    bar.walk_away()
    store.wait_for(*chance.choice(((events.end,), (events.wipe, event))))


def decorator(bar, chance):
    """Adds the example pack and plays its mazes, or removes it, as `cabinet pack` may in the middle of a game."""
    store = bar.store
    if chance.random() < 0.5:
        begin_a_game(bar, chance)
    if packs := read_packs(store.folder, GAMES):
        remove_pack(store.folder, packs[0].name)
        bar.wait(2 * SECOND)
        masher(bar, chance)
        return
    pack = add_pack(store.folder, EXAMPLE, GAMES)
    clear_the_screen(bar)
    bar.wait(2 * SECOND)
    options = [option for group in store.settings.groups for option in group.options]
    bar.set(**{option.key: value for option, value in offered_choices(pack, options)})
    soloist(bar, chance)


def wrong_clock(bar, chance):
    """The clock jumps in mid-visit, by an hour, by days or to an absurd year, and is put right afterwards."""
    right = bar.switched_on_at
    if chance.random() < 0.5:
        begin_a_game(bar, chance)
    step = chance.choice((3600, DAY_SECONDS, 40 * DAY_SECONDS)) * chance.choice((-1, 1))
    bar.switched_on_at += chance.choice((step, chance.choice(_ODD_CLOCKS) - bar.wall_clock()))
    chance.choice((player, player, masher, lost_operator))(bar, chance)
    bar.switched_on_at = right


def _words(chance, most):
    return "".join(chance.choices("WWMil ľĺŕôăâîșț&%{}=\"'", k=chance.randint(1, most)))


# With how often each comes, out of the sum.
REGULARS = {
    nobody: 22,
    player: 14,
    soloist: 8,
    pair: 8,
    toucher: 8,
    masher: 14,
    bent_coin: 2,
    spilt_drink: 3,
    lost_operator: 12,
    owner: 5,
    organiser: 1,
    decorator: 1,
    wrong_clock: 5,
}
