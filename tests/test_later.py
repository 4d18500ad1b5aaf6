import subprocess
import sys

SCRIPT = """
import sys
from pathlib import Path
from cabinet.tools.simulator import Simulator

def games():
    print(sum(name.endswith((".rules", ".view", ".bot")) for name in sys.modules if name.startswith("cabinet.games.")))

with Simulator(Path(sys.argv[1])) as cabinet:
    games()
    cabinet.wait(5)
    games()
"""


def test_no_game_is_imported_for_the_first_frame_and_all_are_once_the_title_is_open(tmp_path):
    printed = subprocess.run([sys.executable, "-c", SCRIPT, tmp_path], capture_output=True, text=True, check=True)
    before, after = map(int, printed.stdout.split())
    assert before == 0
    assert after >= 9
