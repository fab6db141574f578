from harness.chromium import wait_for


class Gamepad:
    """Stands in for the device, which a browser cannot be told to emulate."""

    A, B, X, Y, UP, DOWN, LEFT, RIGHT = 0, 1, 2, 3, 12, 13, 14, 15

    def __init__(self, tab):
        self.page = tab.page
        self.page.evaluate("""() => {
            window.pads = [null, { index: 1, axes: [0, 0], buttons: [] }];
            window.polls = 0;
            navigator.getGamepads = () => (polls++, pads);
            dispatchEvent(new Event("gamepadconnected"));
        }""")
        wait_for(self.page, "polls")

    def hold(self, **fields):
        """For a few frames."""
        polls = self.page.evaluate("(fields) => (Object.assign(pads[1], fields), polls)", fields)
        wait_for(self.page, f"polls > {polls + 2}")

    def press(self, *numbers):
        for number in numbers:
            self.hold(buttons=[{"pressed": one == number} for one in range(16)])
            self.hold(buttons=[])
