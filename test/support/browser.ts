import { mkdirSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { chromiumForTests } from "@/scripts/test-chromium";
import { newFolder, removeFolder } from "./folders";
import { type StudioOptions, TestStudio } from "./studio";

const SCREENSHOTS = "test-results";
const LAPTOP = { width: 1440, height: 900 };
const SMALL_LAPTOP = { width: 1280, height: 720 };

/** One studio and one Chromium for a test file. */
export function studioInBrowser(options: StudioOptions = {}) {
  const folder = newFolder();
  let studio: TestStudio;
  let browser: Browser;

  beforeAll(async () => {
    studio = await TestStudio.start(folder, options);
    browser = await chromium.launch({ executablePath: await chromiumForTests() });
  });
  afterAll(async () => {
    await browser?.close();
    await studio?.stop();
    removeFolder(folder);
  });

  return {
    folder,
    get studio() {
      return studio;
    },
    /** A signed-in page at laptop size, for the current test, which fails if the page throws. */
    async open(path = "/", colorScheme: "light" | "dark" = "light") {
      const context = await browser.newContext({
        viewport: LAPTOP,
        colorScheme,
        permissions: ["clipboard-read", "clipboard-write"],
      });
      context.setDefaultTimeout(60_000);
      const page = await context.newPage();
      const errors: Error[] = [];
      page.on("pageerror", (error) => errors.push(error));
      onTestFinished(async ({ task }) => {
        if (task.result?.state === "fail" && !page.isClosed()) await capture(page, `failed ${task.name}`);
        await context.close();
        expect(errors).toEqual([]);
      });
      const address = new URL(path, studio.origin);
      address.searchParams.set("token", studio.token);
      await page.goto(address.href);
      return page;
    },
  };
}

/** With `SLUICE_SCREENSHOTS` set, keeps this screen as it is on a small laptop, in light and in dark. */
export async function screenshot(page: Page, name: string) {
  if (!process.env.SLUICE_SCREENSHOTS) return;
  const wasDark = await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);
  await page.setViewportSize(SMALL_LAPTOP);
  for (const colorScheme of wasDark ? (["light", "dark"] as const) : (["dark", "light"] as const)) {
    await page.emulateMedia({ colorScheme });
    await page
      .locator(`html.${colorScheme}`)
      .waitFor({ timeout: 2000 })
      .catch(() => undefined);
    await capture(page, `${name} ${colorScheme}`);
  }
  await page.setViewportSize(LAPTOP);
}

async function capture(page: Page, name: string) {
  mkdirSync(SCREENSHOTS, { recursive: true });
  await page.screenshot({ path: `${SCREENSHOTS}/${name.replace(/\W+/g, "-").slice(0, 80)}.png` });
}

export async function expectAccessible(page: Page) {
  // No page has frames, so one pass in the page itself sees everything. It costs less than half as much.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 160)).join(" | ")}`)).toEqual(
    [],
  );
}
