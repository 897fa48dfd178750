import { onTestFinished, vi } from "vitest";
import { type JoinedWorker, Roster } from "@/engine/fleet/roster";

/** Makes every store seem to have a worker besides the studio's, until the test ends or the spy is restored. */
export function withCompany() {
  const spy = vi.spyOn(Roster.prototype, "joined").mockResolvedValue([{ isStudio: false } as JoinedWorker]);
  onTestFinished(() => spy.mockRestore());
  return spy;
}
