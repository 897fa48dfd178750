import type { Task } from "@/core/scheduler";
import { ROLL_CALL_MS, Roster } from "@/engine/fleet/roster";
import type { Store } from "@/engine/store";

/** Of each sort, a run can always have this many tasks under way. */
const LEAST_ROOM = 16;
/** Temporal allows a workflow 2,000 pending activities, and as many children. */
export const MOST_ROOM = 500;
/** One to do, and one ready for when that ends. */
const TASKS_A_SLOT = 2;

export type Dispatch = (tasks: readonly Task[], running: readonly string[]) => Promise<Task[]>;

/**
 * Chooses which of a run's tasks to start. They are enough to keep every worker busy and no more, so that another run
 * does not queue behind all of a wide one. Sources and sinks are counted apart, since more workers do not help them.
 */
export function dispatcher(store: Store): Dispatch {
  let known = { at: 0, room: LEAST_ROOM };

  async function roomOnWorkers(): Promise<number> {
    if (Date.now() - known.at > ROLL_CALL_MS) {
      const slots = (await new Roster(store).joined()).reduce((sum, worker) => sum + worker.slots, 0);
      known = { at: Date.now(), room: Math.min(MOST_ROOM, Math.max(LEAST_ROOM, TASKS_A_SLOT * slots)) };
    }
    return known.room;
  }

  return async (tasks, running) => {
    const underWay = new Set(running);
    const toFill = (room: number, sort: readonly Task[]): Task[] => {
      const due = sort.filter(({ id }) => !underWay.has(id));
      return due.slice(0, Math.max(0, room - (sort.length - due.length)));
    };
    const spread = tasks.filter((task) => !isLocal(task));
    const room = spread.length > LEAST_ROOM ? await roomOnWorkers() : LEAST_ROOM;
    return [...toFill(LEAST_ROOM, tasks.filter(isLocal)), ...toFill(room, spread)];
  };
}

function isLocal(task: Task): boolean {
  return task.kind === "job" && task.queue === "local";
}
