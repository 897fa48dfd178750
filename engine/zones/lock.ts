import { withLease } from "../lease";
import { Workspace } from "../workspace";

/** Does `work` while no one else adds to the raw zone, or saves or deletes a use-case zone. Keep it short. */
export function withZonesLocked<T>(workspace: string, work: () => Promise<T>): Promise<T> {
  return withLease(new Workspace(workspace).store, "zones", work);
}
