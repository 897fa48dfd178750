import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import type { studioInBrowser } from "./browser";

const PATIENCE = { timeout: 60_000, interval: 100 };

export function eventually<T>(probe: () => T | Promise<T>) {
  return expect.poll(probe, PATIENCE);
}

export async function centreOf(locator: Locator) {
  // A level link has no height, and so counts as hidden.
  await locator.waitFor({ state: "attached" });
  const box = await locator.boundingBox();
  if (!box) throw new Error("It is not on the page.");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

type Browser = ReturnType<typeof studioInBrowser>;

/** The editor of a new project with these nodes. */
export async function openEditor(browser: Browser, nodes: object[], colorScheme?: "light" | "dark") {
  return editorOf(browser, await browser.studio.project(nodes), colorScheme);
}

export async function editorOf(browser: Browser, projectId: string, colorScheme?: "light" | "dark") {
  const page: Page = await browser.open(`/projects/${projectId}`, colorScheme);
  const canvas = page.getByRole("region", { name: "Canvas" });
  await canvas.waitFor();
  const node = (id: string) => canvas.getByRole("group", { name: `Node ${id}`, exact: true });
  const saved = async () => (await browser.studio.api.projects.pipeline.query({ projectId })).pipeline;
  return {
    page,
    projectId,
    canvas,
    node,
    saved,
    settings: page.getByRole("complementary", { name: "Settings" }),
    links: canvas.getByRole("group", { name: /^Link from/ }),
    port: (id: string, side: "source" | "target", name: string) =>
      node(id).locator(`.react-flow__handle.${side}[data-handleid="${name}"]`),
    select: (id: string, modifiers: "Shift"[] = []) => node(id).getByTitle(id, { exact: true }).click({ modifiers }),
    shows: (id: string, text: string | RegExp) => node(id).getByText(text).waitFor(),
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    /** The node as the server holds it. */
    savedNode: (id: string) => eventually(async () => (await saved()).nodes.find((each) => each.id === id)),
    savedIds: () => eventually(async () => (await saved()).nodes.map(({ id }) => id)),
    runs: () => browser.studio.api.runs.list.query({ projectId }),
    async drag(from: { x: number; y: number }, to: { x: number; y: number }) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y, { steps: 6 });
      await page.mouse.move(to.x + 1, to.y);
      await page.mouse.up();
    },
    /** Chooses the best match in the list that is open, or that `key` opens. */
    async pick(text: string, key?: string) {
      if (key) await page.keyboard.press(key);
      const dialog = page.getByRole("dialog");
      await dialog.getByRole("combobox").fill(text);
      await dialog.getByRole("option", { name: text, selected: true }).waitFor();
      await page.keyboard.press("Enter");
      await dialog.waitFor({ state: "detached" });
    },
    async choose(menu: string, item: string) {
      await page.getByRole("button", { name: menu, exact: true }).press("Enter");
      await page.getByRole("menuitem", { name: item, exact: true }).press("Enter");
    },
    hasFocus: (locator: Locator) =>
      eventually(() => locator.evaluate((element) => element === document.activeElement)).toBe(true),
  };
}
