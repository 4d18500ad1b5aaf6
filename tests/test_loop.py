import pytest

from cabinet.app.loop import MAX_TICKS_A_FRAME, NS_PER_SECOND, run_loop


class Monitor:
    """A clock, and a screen whose `present` waits for its next refresh."""

    over = False

    def __init__(self, hertz):
        self.hertz, self.now_ns, self.ticks, self.frames = hertz, 123_456, 0, []

    def tick(self):
        self.ticks += 1

    def frame(self, skipped_ticks):
        self.frames.append(skipped_ticks)
        period_ns = int(NS_PER_SECOND / self.hertz)
        self.now_ns += period_ns - self.now_ns % period_ns

    def sleep(self, seconds):
        self.now_ns += round(seconds * NS_PER_SECOND)

    def run(self, seconds):
        run_loop(self, lambda: self.now_ns, self.sleep, lambda: self.now_ns >= seconds * NS_PER_SECOND)


@pytest.mark.parametrize("hertz", [3, 26, 50, 59.94, 60, 75, 120, 100_000])
def test_45_seconds_are_2700_ticks_on_any_screen(hertz):
    monitor = Monitor(hertz)
    monitor.run(45)
    assert monitor.ticks == pytest.approx(2700, abs=60 / hertz + 1)


def test_a_fast_screen_gets_one_frame_a_tick():
    monitor = Monitor(120)
    monitor.run(10)
    assert monitor.frames == [0] * monitor.ticks


def test_a_long_stall_is_not_raced_through():
    monitor = Monitor(0.1)
    monitor.run(15)
    assert monitor.ticks == 1 + MAX_TICKS_A_FRAME
