import type { Json } from "@/core/json";
import type { RunContext } from "@/engine/runner";
import { at } from "../records/records";
import type { Crew } from "./crew";
import { intoParts, WORTH_THREADS } from "./effort";
import type { Stage } from "./stages";
import { Stowage } from "./stowage";

type Context = Pick<RunContext, "parts" | "cachedPart" | "artifacts" | "scratch">;

/** Where work is kept: for the next round of answers, and for the step itself while other workers do its parts. */
export class Shelf {
  readonly stowage: Stowage;
  private readonly inHand = new Map<string, object>();

  constructor(
    private readonly context: Context,
    /** All that the kept work depends on. */
    private readonly basis: Json,
    private readonly hasCompany: boolean,
  ) {
    this.stowage = new Stowage(context);
  }

  /** Gives what `learn` gave the last time. */
  async remember<Learned extends Json>(name: string, learn: () => Promise<Learned>): Promise<Learned> {
    return at(await this.context.parts({ name, batchSize: 1, run: learn }, [this.basis]), 0);
  }

  /** Like `remember`, for bulky arrays. They are stored only if the step comes to wait for its parts. */
  async hold<Made extends object>(name: string, make: () => Made | Promise<Made>): Promise<Made> {
    if (!this.hasCompany) return make();
    const stowed = await this.context.cachedPart({ name }, this.basis);
    if (stowed) return this.stowage.get(stowed);
    const made = await make();
    this.inHand.set(name, made);
    return made;
  }

  /** The result for each piece: from other workers if there are any and the effort is worth it, or else from the crew. */
  async perform<Task extends object, Piece extends Json, Result extends Json>(
    stage: Stage<Task, Piece, Result>,
    { task, pieces, effort }: { task: Task; pieces: readonly Piece[]; effort: number },
    crew: Crew,
  ): Promise<Result[]> {
    const parts = intoParts(pieces, effort);
    if (!this.hasCompany || parts.length < 2) {
      if (pieces.length > 1 && effort >= WORTH_THREADS.effort) crew.muster();
      return Promise.all(pieces.map((piece) => stage.perform(task, piece, crew, this.stowage)));
    }
    for (const [name, made] of this.inHand) await this.remember(name, () => this.stowage.put(made));
    this.inHand.clear();
    const stowed = await this.stowage.put(task);
    const calls = parts.map((some) => ({ task: stowed, pieces: some }));
    return (await this.context.parts(stage.part, calls)).flat();
  }
}
