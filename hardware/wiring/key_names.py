"""The names of keys, in the wiring file and in the remap wizard. A key's code is its USB usage, SDL's scancode."""

from hardware.wiring.table import plain_words

_RUNS = {
    4: ",".join("abcdefghijklmnopqrstuvwxyz1234567890"),
    40: "enter,escape,backspace,tab,space,minus,equals,left bracket,right bracket,backslash",
    51: "semicolon,quote,backquote,comma,period,slash,caps lock,f1,f2,f3,f4,f5,f6,f7,f8,f9,f10,f11,f12",
    70: "print screen,scroll lock,pause,insert,home,page up,delete,end,page down,right,left,down,up,num lock",
    84: "keypad divide,keypad multiply,keypad minus,keypad plus,keypad enter",
    89: ",".join(f"keypad {key}" for key in (*"1234567890", "period")),
    102: "power",
    224: "left ctrl,left shift,left alt,left meta,right ctrl,right shift,right alt,right meta",
}
KEY_NAMES = {code: name for first, run in _RUNS.items() for code, name in enumerate(run.split(","), first)}
_ALIASES = {"return": "enter", "esc": "escape", "ctrl": "left ctrl", "alt": "left alt", "shift": "left shift"}

# An I-PAC sends these from the players' own controls while start is held, and a Picade's Esc is a player's button.
PLAYERS_KEYS = ("5", "tab", "enter", "escape")


def key_name(written: str) -> str | None:
    name = plain_words(written)
    name = _ALIASES.get(name, name)
    return name if name in KEY_NAMES.values() else None
