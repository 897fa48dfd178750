import type { Needs } from "@/core/job";

/** Thrown through a runner to hand work to the host. The runner is started again when that work is done. */
export class Suspension extends Error {
  constructor(readonly needs: Needs) {
    super("The step is waiting for its parts or sub-plans.");
  }
}
