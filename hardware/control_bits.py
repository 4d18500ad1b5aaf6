"""The cabinet's controls, and the bit that each has in a mask. The drivers and the games share this one definition."""

SIDE_CONTROLS = ("up", "down", "left", "right", "a", "b", "start", "coin")
FIRST_SIDE_CONTROLS = (*SIDE_CONTROLS, "service", "shutdown")
SECOND_SIDE_CONTROLS = tuple(f"{control}2" for control in SIDE_CONTROLS)
CONTROLS = (*FIRST_SIDE_CONTROLS, *SECOND_SIDE_CONTROLS)
COIN_CONTROLS = ("coin", "coin2")

BIT = {control: 1 << place for place, control in enumerate(CONTROLS)}
SECOND_SIDE_SHIFT = len(FIRST_SIDE_CONTROLS)  # `BIT["a2"]` is `BIT["a"]` moved left by this much
LAMPS_APART = 1 << len(CONTROLS)  # in a mask of lamps: light exactly these, without copying them to the other side
