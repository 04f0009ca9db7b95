"""The page in headless Chromium: from an edit of a 25x25 picture until its verdict and marks are shown."""

import json
import random
import re
import shutil
import subprocess
from statistics import median

from harness import GRIDPROOF, duration, heading, row
from playwright.sync_api import sync_playwright

from gridproof.kinds.nonogram.authoring.random_pictures import random_blobs

# Presses Space on the grid, and resolves in the first frame that shows the whole answer.
EDIT = """async () => {
  const began = performance.now(), verdict = document.getElementById("verdict");
  document.getElementById("grid").dispatchEvent(new KeyboardEvent("keydown", {key: " "}));
  do await new Promise(requestAnimationFrame); while (!/Unique|marked/.test(verdict.textContent));
  return [(performance.now() - began) / 1000, verdict.dataset.verdict];
}"""


def main() -> None:
    if not shutil.which("chromium"):
        return print("Left out, since there is no chromium on PATH.")
    times: dict[str, list[float]] = {"unique": [], "multiple": []}
    with (
        subprocess.Popen([GRIDPROOF, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(re.findall(r"http://\S+", server.stdout.readline())[0])
            for seed in range(20):
                page.fill("#pasted", json.dumps(random_blobs(random.Random(seed), 25, 25, 1, 1, 0.5).data()))
                page.click("#open")
                page.wait_for_timeout(400)
                page.focus("#grid")
                for key in ["ArrowRight", "ArrowDown"] * 2:
                    page.keyboard.press(key)
                    seconds, verdict = page.evaluate(EDIT)
                    times[verdict].append(seconds)
        finally:
            server.terminate()
    heading("Work", "Time")
    for verdict, each in times.items():
        row(
            f"{len(each)} edits that leave it {verdict}",
            f"median {duration(median(each))}, slowest {duration(max(each))}",
        )


if __name__ == "__main__":
    main()
