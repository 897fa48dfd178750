import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import which from "which";

/** The headless shell comes first: it draws no browser window, and so takes less CPU. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** A Chromium for tests and benchmarks: the one that `CHROMIUM` names, one on the PATH, or else Playwright's own. */
export async function chromiumForTests(): Promise<string> {
  for (const name of process.env.CHROMIUM ? [process.env.CHROMIUM] : NAMES) {
    const found = await which(name, { nothrow: !process.env.CHROMIUM });
    if (found) return found;
  }
  if (!existsSync(chromium.executablePath())) {
    console.error("No Chromium is on the PATH. Fetching Playwright's build of it, once.");
    execFileSync("npx", ["playwright-core", "install", "--no-shell", "chromium"], { stdio: "inherit" });
  }
  return chromium.executablePath();
}
