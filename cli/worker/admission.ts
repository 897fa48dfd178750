import { join } from "node:path";
import { UserError } from "@/core/errors";
import type { Code, Invitation } from "@/engine/fleet/invitation";
import type { TemporalHost } from "@/engine/studio-config";

export interface Applicant {
  readonly code: Code;
  readonly machine: string;
  /** The folder whose `config.json` names its plug-ins. */
  readonly workspace: string;
  /** Where this machine reaches Temporal, if not where the studio does. */
  readonly address?: string;
}

/** The Temporal server through which a worker joins a studio. Throws the reason if it may not. */
export function admit(applicant: Applicant, { code, host, machine }: Invitation): TemporalHost {
  if (applicant.code.release !== code.release) {
    throw new UserError(
      `This worker is Sluice ${applicant.code.release}, and the studio is ${code.release}. Install the same on both, and start the worker again.`,
    );
  }
  checkPlugIns(applicant, code);
  if (host.kind !== "temporal") throw new UserError(`Workers need Temporal, and the studio has none: ${host.reason}`);
  if (applicant.address) return { ...host, address: applicant.address, isCluster: true };
  if (host.isCluster || machine === applicant.machine) return host;
  throw new UserError(
    `The studio's own Temporal server can be reached only on ${machine}. Start the studio with TEMPORAL_ADDRESS set to one that both machines reach.`,
  );
}

/** Plug-ins are told apart by their code, as each machine may have them at another path. */
function checkPlugIns({ code, workspace }: Applicant, studio: Code): void {
  const file = join(workspace, "config.json");
  const [missing] = lacking(code, studio);
  const [extra] = lacking(studio, code);
  if (missing && extra) {
    throw new UserError(
      `The studio's plug-in "${missing}" differs from this worker's "${extra}". Name the same files in ${file}, and start the worker again.`,
    );
  }
  if (missing) throw new UserError(`This worker lacks the studio's plug-in "${missing}". Name a copy in ${file}.`);
  if (extra) throw new UserError(`The studio does not have this worker's plug-in "${extra}". Take it out of ${file}.`);
}

function lacking(one: Code, other: Code): string[] {
  const editions = new Set(one.plugIns.map(({ edition }) => edition));
  return other.plugIns.filter(({ edition }) => !editions.has(edition)).map(({ name }) => name);
}
