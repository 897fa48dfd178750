import type { Locator, Page } from "playwright-core";

/** Selects a node on the canvas, and gives the panel below it, on one of its tabs if that is named. */
export async function panelOf(page: Page, node: string, tab?: string) {
  await page.getByLabel(`Node ${node}`, { exact: true }).click();
  const panel = page.getByRole("region", { name: "Node data" });
  if (tab) await panel.getByRole("tab", { name: tab }).click();
  return panel;
}

/** The cells of a row of the grid, counting from 1. */
export function cellsOf(panel: Locator, row: number) {
  return panel.locator(`[role=row][aria-rowindex="${row + 1}"]`).getByRole("gridcell");
}

/** Nodes in a row, each fed by the one before on `port`. */
export function chain(...nodes: { id: string; type: string; port?: string; config?: object }[]) {
  return nodes.map(({ port, ...node }, place) => ({
    ...node,
    ...(port && { inputs: { [port]: nodes[place - 1].id } }),
    position: { x: 280 * place, y: 0 },
  }));
}

/** Runs the panel's node again, and waits for its new result. */
export async function rerun(panel: Locator) {
  await panel.getByRole("button", { name: "Run up to here" }).click();
  await panel.getByText(/^(Stale|Running)\./).waitFor({ state: "detached" });
}
