"""The page in headless Chromium: from an edit of a 25x25 picture until its verdict and marks are shown."""

import json
import random
import re
import shutil
import subprocess

from harness import GRIDPROOF, heading, median_and_slowest, row
from playwright.sync_api import Page, sync_playwright

from gridproof.kinds.nonogram.authoring.random_pictures import random_blobs

# Presses Space on the grid, and resolves in the first frame that shows the whole answer.
EDIT = """async () => {
  const began = performance.now(), verdict = document.getElementById("verdict");
  document.getElementById("grid").dispatchEvent(new KeyboardEvent("keydown", {key: " "}));
  do await new Promise(requestAnimationFrame); while (!/Unique|marked/.test(verdict.textContent));
  return [(performance.now() - began) / 1000, verdict.dataset.verdict];
}"""


def time_edits(page: Page) -> dict[str, list[float]]:
    """Change four cells in each of 20 pictures. Return the seconds of the edits, by their verdicts."""
    seconds_by_verdict: dict[str, list[float]] = {"unique": [], "multiple": []}
    for seed in range(20):
        puzzle = random_blobs(random.Random(seed), 25, 25, 1, 1, 0.5)
        page.fill("#pasted", json.dumps(puzzle.data()))
        page.click("#open")
        page.wait_for_timeout(400)  # for the check of the picture as it was opened
        page.focus("#grid")
        for key in ["ArrowRight", "ArrowDown"] * 2:
            page.keyboard.press(key)
            seconds, verdict = page.evaluate(EDIT)
            seconds_by_verdict[verdict].append(seconds)
    return seconds_by_verdict


def main() -> None:
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not chromium:
        print("Left out, since there is no chromium on PATH.")
        return
    with (
        subprocess.Popen([GRIDPROOF, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            page = playwright.chromium.launch(executable_path=chromium).new_page()
            page.goto(re.findall(r"http://\S+", server.stdout.readline())[0])
            seconds_by_verdict = time_edits(page)
        finally:
            server.terminate()
    heading("Work", "Time")
    for verdict, seconds in seconds_by_verdict.items():
        row(f"{len(seconds)} edits that leave it {verdict}", median_and_slowest(seconds))


if __name__ == "__main__":
    main()
