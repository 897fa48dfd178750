// Learns the weights of the join classifier from generated schemas, and scores them on others.
//   npx tsx scripts/train-joins.ts [SCHEMAS]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withDatabase } from "@/engine/session";
import { Store } from "@/engine/store";
import { choose } from "@/nodes/discover/find-joins/choose";
import { classifier, type Judge, type Labelled, learnWeights } from "@/nodes/discover/find-joins/classifier";
import { type Discovery, gatherCandidates } from "@/nodes/discover/find-joins/gather";
import { subjectOf } from "@/nodes/discover/find-joins/link";
import { findJoinsNode } from "@/nodes/discover/find-joins/spec";
import { thresholds } from "@/nodes/discover/find-joins/thresholds";
import { generateSchema, keyText, storeSchema } from "./schemas/generate";

interface Case {
  readonly candidates: readonly Labelled[];
  readonly foreignKeys: number;
}

const SCHEMAS = Number(process.argv[2] ?? 240);
/** Tests use the seeds below this. */
const FIRST_SEED = 1000;
const { containment, threshold } = findJoinsNode.settings.parse({});

function caseOf(store: Store, seed: number): Promise<Case> {
  return withDatabase(store, async (session) => {
    const bench = { ...session, signal: new AbortController().signal, log: (): void => {}, progress: (): void => {} };
    const context: Discovery = {
      ...session,
      parts: (part, calls) => Promise.all(calls.map((args) => part.run(args, bench))),
    };
    const schema = generateSchema(seed);
    const truth = new Set(schema.foreignKeys.map(keyText));
    const { candidates } = await gatherCandidates(context, await storeSchema(session, schema), {
      concepts: [],
      rulings: [],
      containment,
    });
    return {
      candidates: candidates.map((candidate) => ({
        ...candidate,
        isJoin: truth.has(keyText(subjectOf(candidate.link))),
      })),
      foreignKeys: truth.size,
    };
  });
}

function score(name: string, judge: Judge, cases: readonly Case[]): void {
  const found = cases.flatMap(({ candidates }) => {
    const judged = candidates.map((candidate) => ({ ...candidate, ...judge(candidate) }));
    const accepted = new Set(choose(judged, [], threshold).accepted);
    return judged.filter((candidate) => accepted.has(candidate));
  });
  const right = found.filter(({ isJoin }) => isJoin).length;
  const wanted = cases.reduce((sum, { foreignKeys }) => sum + foreignKeys, 0);
  const [precision, recall, f1] = [right / found.length, right / wanted, (2 * right) / (found.length + wanted)].map(
    (share) => share.toFixed(3),
  );
  console.log(`${name}: precision ${precision}, recall ${recall}, F1 ${f1} on ${wanted} foreign keys`);
}

const folder = mkdtempSync(join(tmpdir(), "sluice-joins-"));
try {
  const cases: Case[] = [];
  for (let turn = 0; turn < SCHEMAS; turn++) cases.push(await caseOf(new Store(folder), FIRST_SEED + turn));
  const heldOut = cases.splice(0, SCHEMAS / 4);
  const weights = learnWeights(cases.flatMap(({ candidates }) => candidates));
  writeFileSync("nodes/discover/find-joins/weights.json", `${JSON.stringify(weights, null, 2)}\n`);
  score("Classifier", classifier([], weights), heldOut);
  score("Thresholds", thresholds, heldOut);
} finally {
  rmSync(folder, { recursive: true });
}
