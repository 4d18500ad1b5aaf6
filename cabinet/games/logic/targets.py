"""What a finger can touch in Logic."""

from pygame import Rect

from cabinet.games.logic.guesser_view import window
from cabinet.games.logic.layout import layout, question
from cabinet.games.logic.race import Race
from cabinet.games.logic.rules import Logic, Phase
from cabinet.games.logic.setter_layout import setter_layout
from cabinet.games.logic.tray import AGAIN, CROSS, GO_ON, PLACE_NAMES
from cabinet.ui.screen import Screen
from cabinet.ui.targets import Targets, min_target_side


def targets(rules: Logic | Race, screen: Screen) -> Targets:
    if isinstance(rules, Race) or rules.phase is Phase.OVER:
        return {}
    if rules.phase is Phase.SETTING:
        return setter_layout(screen.size, rules.variant.holes).keys
    if rules.phase is not Phase.GUESSING:
        return {GO_ON: screen.rect}
    guesser, where = rules.guesser, layout(screen.size)
    if guesser.answer:
        return question(screen.size).keys
    found = {item: where.tray.cell(guesser.tray.cells, item) for item in guesser.tray.items}
    if guesser.has_aids:
        found |= {name: where.tray.rail_key(name) for name in (AGAIN, CROSS)}
    # A line of the board is lower than a finger, so a peg's target reaches into the lines above and below.
    line, size = window(where.board, guesser).length, (where.board.pitch[0], min_target_side(screen.size) + 4)
    for place, peg in enumerate(guesser.pegs):
        if peg is not None:
            area = Rect((0, 0), size).move_to(center=where.board.peg_centre(where.board_at, line, place))
            found[PLACE_NAMES[place]] = area.clamp(screen.rect)
    return found
