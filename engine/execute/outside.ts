import type { Job } from "@/core/job";
import type { NodeSpec } from "@/core/node";
import type { Receipt } from "@/core/result";
import { deliver } from "../exports";
import { resolvePath } from "../paths";
import type { Outside } from "../runner";
import { findSourceFiles } from "../source-files";
import type { Store } from "../store";

/** A source's or sink's way to the user's files. Each file that it delivers adds to `receipts`. */
export function outsideFor(job: Job, spec: NodeSpec, store: Store, receipts: Receipt[]): Outside {
  function granted(): NonNullable<Job["outside"]> {
    if (!job.outside) throw new Error(`"${spec.type}" is neither a source nor a sink, so it cannot reach files.`);
    return job.outside;
  }
  return {
    get workspace() {
      return granted().reach.workspace;
    },
    project: job.project,
    get peers() {
      return granted().peers ?? [];
    },
    get sources() {
      return granted().sources;
    },
    resolve: (path) => resolvePath(path, granted().reach),
    sourceFiles() {
      if (!spec.reads) throw new Error(`"${spec.type}" does not declare what it reads.`);
      return findSourceFiles(spec.reads(job.step.settings), granted().reach, store);
    },
    async deliver(path, write) {
      receipts.push(await deliver(path, write, granted(), store));
    },
  };
}
