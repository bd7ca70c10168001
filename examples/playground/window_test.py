#!/usr/bin/env python3
"""Plays the playground in a real window on a private Xvfb, with xdotool, and checks what happens.

Usage: window_test.py PLAYGROUND [unittest's arguments]
What the game did is read from the line that F2 prints, and what it drew from the X server's frame buffer.
"""
import json
import math
import os
import select
import struct
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

WALL, PIT, DOOR = 0x49505E, 0x9CC3DE, 0xA9672E
# Where things are in the panel, in pixels.
CASTS_SLIDER_LEFT, CASTS_SLIDER_RIGHT, MAP_FIELD = (11, 250), (175, 250), (150, 715)
YARD = "type octile\r\nheight 3\r\nwidth 7\r\nmap\r\n.......\r\n..@T@..\r\n.......\r\n"


def setUpModule():
    global folder
    temporary = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(temporary.cleanup)
    folder = Path(temporary.name)
    server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x760x24", "-nolisten", "tcp", "-noreset",
                               "-fbdir", folder], stdout=subprocess.PIPE, text=True)
    unittest.addModuleCleanup(stop, server)
    os.environ.update(DISPLAY=f":{int(server.stdout.readline())}", SDL_VIDEODRIVER="x11", SDL_RENDER_DRIVER="software",
                      SDL_FRAMEBUFFER_ACCELERATION="0")


def stop(process):
    process.terminate()
    process.communicate()


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], check=True, timeout=30, stdout=subprocess.PIPE, text=True).stdout


def pixel(x, y):
    """Xvfb keeps its screen as an XWD file."""
    screen = (folder / "Xvfb_screen0").read_bytes()
    header = struct.unpack_from(">25I", screen)
    header_size, row_size, colour_count = header[0], header[12], header[19]
    return struct.unpack_from("<I", screen, header_size + 12 * colour_count + y * row_size + 4 * x)[0] & 0xFFFFFF


def followers(state, party=0):
    return state["parties"][party]["followers"]


def gathered(state):
    return state["parties"][0]["gathered"] and all(math.dist(f["at"], state["leader"]) < 5 for f in followers(state))


class Playing(unittest.TestCase):
    def start(self, *arguments):
        self.game = subprocess.Popen([PLAYGROUND, *arguments], stdout=subprocess.PIPE, text=True)
        self.addCleanup(stop, self.game)
        self.addCleanup(xdotool, "mouseup", 1, "mouseup", 3, "keyup", "d", "Down")
        window = xdotool("search", "--sync", "--onlyvisible", "--name", "Retinue playground").split()[0]
        xdotool("windowfocus", "--sync", window)
        return self.until("the game runs", lambda state: state["time"] > 0.1)

    def state(self):
        xdotool("key", "F2")
        self.assertTrue(select.select([self.game.stdout], [], [], 20)[0], "F2 printed nothing")
        return json.loads(self.game.stdout.readline())

    def until(self, expectation, holds):
        deadline = time.monotonic() + 30
        while not holds(state := self.state()):
            self.assertLess(time.monotonic(), deadline, f"never happened: {expectation}\n{state}")
            time.sleep(0.03)
        return state

    def wait(self, seconds):
        end = self.state()["time"] + seconds
        return self.until("time passes", lambda state: state["time"] >= end)

    def on_screen(self, point, pane=0):
        view = self.state()["panes"][pane]
        return [round(origin + at * view["scale"]) for origin, at in zip(view["origin"], point)]

    def use(self, tool, start, end=None):
        xdotool("key", tool, "mousemove", *self.on_screen(start), "mousedown", 1,
                "mousemove", *self.on_screen(end or start), "mouseup", 1)

    def press_in_panel(self, place):
        """Dear ImGui looks at the mouse once a frame."""
        for action in (["mousemove", *place], ["mousedown", 1], ["mouseup", 1]):
            xdotool(*action)
            self.wait(0.05)

    def lead_to(self, point):
        xdotool("mousemove", *self.on_screen(point), "mousedown", 3)
        self.until(f"the leader reaches {point}", lambda state: math.dist(state["leader"], point) < 0.1)
        xdotool("mouseup", 3)

    def sees(self, colour, point, pane=0):
        xdotool("mousemove", 1279, 759)  # The pointer is in the frame buffer too.
        self.until(f"{colour:06X} is drawn at {point}", lambda _: pixel(*self.on_screen(point, pane)) == colour)

    def test_a_held_follower_waits_at_a_shut_door_and_comes_when_it_opens(self):
        self.start()
        first = followers(self.until("they gather", gathered))[0]
        self.use(7, first["at"])
        self.lead_to((16, 4))
        state = self.until("the others come through", lambda s: all(f["at"][0] > 11 for f in followers(s)[1:]))
        self.assertTrue(followers(state)[0]["held"])
        self.assertLess(math.dist(followers(state)[0]["at"], first["at"]), 0.1)

        self.use(5, (10, 4))
        self.sees(DOOR, (10.3, 4.4))
        self.use(7, first["at"])
        state = self.until("it is blocked", lambda state: followers(state)[0]["mode"] == "blocked")
        self.assertLess(followers(state)[0]["at"][0], 10)
        self.use(5, (10, 4))
        self.until("it rejoins", gathered)

    def test_painted_walls_and_pits_stop_a_leader_steered_by_keys(self):
        self.start()
        xdotool("key", *["BackSpace"] * 6)
        self.use(2, (7, 2), (7, 6))
        self.use(3, (4, 6), (6, 6))
        self.use(2, (5, 4))
        rows = self.state()["rows"]
        self.assertEqual([row[7] for row in rows[1:8]], list(".#####."))
        self.assertEqual(rows[6][3:7], ".OOO")
        self.assertEqual(rows[4][5], ".", "the leader was buried")
        self.sees(WALL, (7, 3))
        self.sees(PIT, (5, 6))

        xdotool("keydown", "d", "keydown", "Down")
        x, y = self.wait(1.2)["leader"]
        xdotool("keyup", "d", "keyup", "Down")
        self.assertAlmostEqual(x, 6.2, delta=0.1)
        self.assertAlmostEqual(y, 5.2, delta=0.1)
        self.use(4, (7, 3))
        self.assertEqual(self.state()["rows"][3][7], ".")

    def test_a_thrown_follower_comes_back_and_one_thrown_at_a_pit_falls(self):
        self.start()
        xdotool("key", *["BackSpace"] * 6)
        self.use(6, (8, 7))
        self.assertEqual(len(followers(self.state())), 1)
        at = followers(self.until("it joins", gathered))[0]["at"]
        self.use(7, at)  # Held, it stays where it lands until that has been seen.
        self.use(8, at, (0, 0))
        self.until("it lands", lambda state: math.dist(followers(state)[0]["at"], (0, 0)) < 0.5)
        self.use(7, (0, 0))
        self.until("it comes back", gathered)
        self.use(3, (0, 1), (9, 1))
        at = followers(self.until("it rests", gathered))[0]["at"]
        self.use(8, at, (at[0], -1))
        self.until("it falls", lambda state: followers(state)[0]["fallen"])
        xdotool("key", "r")
        self.assertFalse(followers(self.state())[0]["fallen"])

    def test_formations_sliders_and_two_panes(self):
        self.start()
        xdotool("key", "c", "n", "f", "f", "f")
        state = self.state()
        self.assertEqual((state["formation"], len(followers(state)), len(followers(state, 1))), ("line", 16, 16))
        for pane in (0, 1):
            self.sees(WALL, (10, 7), pane)
        self.assertGreater(state["panes"][1]["origin"][0], state["panes"][0]["origin"][0] + 400)
        self.assertGreater(state["parties"][0]["microseconds"], 0)

        self.press_in_panel(CASTS_SLIDER_RIGHT)
        self.assertEqual([party["casts_per_update"] for party in self.state()["parties"]], [32, 2])
        xdotool("key", "n", "n", "r")
        self.until("it uses the larger budget", lambda state: state["parties"][0]["most_casts"] > 8)
        self.press_in_panel(CASTS_SLIDER_LEFT)
        xdotool("key", "r")
        self.assertEqual(self.wait(0.3)["parties"][0]["most_casts"], 0)

    def test_maps_open_from_the_command_line_and_the_panel(self):
        (folder / "yard.map").write_text(YARD, newline="")
        (folder / "field.map").write_text(YARD.replace("@T@", "..."), newline="")
        self.assertEqual(self.start(folder / "yard.map")["rows"][1], "..###..")
        for name, row in (("absent.map", "..###.."), ("field.map", ".......")):
            self.press_in_panel(MAP_FIELD)
            xdotool("type", "--delay", 1, folder / name)
            for action in ("keydown", "keyup"):
                xdotool(action, "Return")
                state = self.wait(0.05)
            self.assertEqual((state["rows"][1], state["formation"]), (row, "cluster"))

    def test_a_bad_map_is_refused_by_name(self):
        result = subprocess.run([PLAYGROUND, folder / "absent.map"], capture_output=True, text=True, timeout=30)
        self.assertEqual(result.returncode, 1)
        self.assertIn("absent.map: cannot be opened", result.stderr)


if __name__ == "__main__":
    PLAYGROUND = sys.argv.pop(1)
    unittest.main(verbosity=2)
