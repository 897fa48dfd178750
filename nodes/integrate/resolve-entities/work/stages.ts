import type { Span } from "@/algorithms/shared-arrays";
import type { Json } from "@/core/json";
import { definePart, type Part } from "@/engine/runner";
import type { Blocks } from "../blocking/collect";
import type { Earlier } from "../pairs/earlier";
import type { ChunkFile } from "../pairs/files";
import type { Records } from "../records/records";
import type { Corpus } from "../text/features";
import { alone, type Crew } from "./crew";
import { Stowage } from "./stowage";

/** Work that is done a chunk at a time, by the node's own threads or by any worker. It names files by their digests. */
export interface Stage<Task, Piece extends Json, Result extends Json> {
  perform(task: Task, piece: Piece, crew: Crew, stowage: Stowage): Promise<Result>;
  /** The same for several pieces, from a stowed task. */
  readonly part: Part<{ task: Json; pieces: readonly Piece[] }, Result[]>;
}

function defineStage<Task, Piece extends Json, Result extends Json>(
  name: string,
  perform: Stage<Task, Piece, Result>["perform"],
): Stage<Task, Piece, Result> {
  const part = definePart<{ task: Json; pieces: readonly Piece[] }, Result[]>({
    name,
    batchSize: 1,
    run({ task, pieces }, bench) {
      const stowage = new Stowage(bench);
      const whole = stowage.get<Task>(task);
      return Promise.all(pieces.map((piece) => perform(whole, piece, alone, stowage)));
    },
  });
  return { perform, part };
}

type Task = { readonly records: Records; readonly earlier: Earlier | undefined };

export type ComparedSpan = { readonly chunk: ChunkFile; readonly reused: number; readonly pairsByRule: number[] };

export const comparing = defineStage<Task & Blocks, Span, ComparedSpan>(
  "compare",
  async (task, span, crew, stowage) => {
    const { digest, result } = await stowage.file((file) =>
      crew.run("compareChunk", { ...task, ...span, earlier: located(task, stowage), file }),
    );
    const { pairs, reused, pairsByRule } = result;
    return { chunk: { ...span, pairs, file: digest }, reused, pairsByRule: [...pairsByRule] };
  },
);

export const describing = defineStage<Task & { readonly corpus: Corpus }, ChunkFile, ChunkFile>(
  "describe",
  async (task, chunk, crew, stowage) => {
    const { digest } = await stowage.file((file) =>
      crew.run("describeChunk", { ...task, chunk: stowage.locate(chunk), earlier: located(task, stowage), file }),
    );
    return { ...chunk, description: digest };
  },
);

function located({ earlier }: Task, stowage: Stowage): Earlier | undefined {
  return earlier && { ...earlier, chunks: earlier.chunks.map((chunk) => stowage.locate(chunk)) };
}
