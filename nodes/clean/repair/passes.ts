import type { Field } from "../rules/field";
import type { Mined } from "../rules/mine-dependencies";
import type { Rulebook } from "../rules/rulebook";
import type { Demand } from "./by-constraints";
import { fixesByEdits } from "./by-edits";
import { fixesByHabit, strayCharacters } from "./by-habit";
import { fixesByRules } from "./by-rules";
import { fixesBySpelling } from "./by-spelling";
import { fixesByWitness } from "./by-witness";
import { type Correction, type VerifiedCell, verifiedCells } from "./corrections";
import { type Dispute, disputeOver } from "./disputes";
import { bestFixes, Cells, type Fix } from "./fix";
import type { Ledger } from "./ledger";
import { TrackRecord } from "./track-record";
import { Web } from "./web";

export interface Repair {
  readonly rulebook: Rulebook;
  readonly ledger: Ledger;
  /** The columns that may change. */
  readonly open: readonly Field[];
  readonly demands: readonly Demand[];
  readonly corrections: readonly Correction[];
  readonly spelling: boolean;
  progress(message: string): void;
}

export interface Outcome {
  readonly suggestions: readonly Fix[];
  /** The rules of the repaired table. */
  readonly mined: Mined;
  readonly disputes: readonly Dispute[];
  readonly isSettled: boolean;
}

const MOST_PASSES = 20;

/**
 * First carries a person's corrections over to other rows. Then discovers rules and makes the sure changes, again and
 * again, until a pass finds none. That last pass is just what a second repair would do, which is why it changes nothing.
 */
export function repairSheet(repair: Repair, original: Mined): Outcome {
  const { rulebook, ledger, progress } = repair;
  const { record, disputes, doubtful, ...learned } = learnFromPeople(repair, original);
  for (let pass = 1, { mined } = learned; ; pass++, mined = rulebook.dependencies()) {
    progress(`Pass ${pass}`);
    const fixes = bestFixes(allowed(repair, unaidedFixes(repair, mined))).map((fix) => record.judge(fix));
    if (pass < MOST_PASSES && ledger.apply(fixes) > 0) continue;
    const open = allowed(repair, [...doubtful, ...fixes]).filter(
      (fix) => !fix.sure && !ledger.changeAt(fix.field, fix.row),
    );
    return { suggestions: bestFixes(open), mined, disputes, isSettled: pass < MOST_PASSES };
  }
}

interface Learned {
  readonly mined: Mined;
  readonly record: TrackRecord;
  readonly disputes: readonly Dispute[];
  readonly doubtful: readonly Fix[];
}

/** Edits come first. The corrected cells that they do not explain are then the test of rules and of votes. */
function learnFromPeople(repair: Repair, original: Mined): Learned {
  const { rulebook, ledger, open, corrections } = repair;
  const verified = verifiedCells(corrections).filter(({ field }) => open.includes(field));
  const truths = new Cells<number>();
  for (const { field, row, truth } of verified) truths.set(field, row, truth);
  const unverified = (fixes: readonly Fix[]): Fix[] =>
    allowed(repair, fixes).filter(({ field, row }) => truths.get(field, row) === undefined);

  const edits = open.flatMap((field) => fixesByEdits(field, corrections));
  const explained = edits.filter(({ field, row, after, sure }) => sure && truths.get(field, row) === after);
  const edited = ledger.apply([
    ...explained.map(({ row, field, after }) => byHand({ row, field, truth: after })),
    ...unverified(edits),
  ]);
  const mined = edited > 0 ? rulebook.dependencies() : original;

  const record = new TrackRecord(verified.length > 0 ? bestFixes(unaidedFixes(repair, mined)) : [], truths);
  const disputes = open.flatMap((field) => disputeOver(rulebook.sheet, field, mined, verified));
  const votes = disputes.flatMap(({ ballot }) => fixesByWitness(rulebook.sheet, ballot, verified));
  const changed = ledger.apply([...unverified(votes), ...verified.map(byHand)]);
  for (const { field, row } of verified) ledger.close(field, row);
  return { mined: changed > 0 ? rulebook.dependencies() : mined, record, disputes, doubtful: [...votes, ...edits] };
}

function byHand({ row, field, truth }: VerifiedCell): Fix {
  return {
    row,
    field,
    after: truth,
    rule: "Corrected by hand",
    reason: "You corrected this row.",
    confidence: 1,
    sure: true,
  };
}

function allowed({ open, ledger, demands }: Repair, fixes: readonly Fix[]): Fix[] {
  return fixes.filter(
    (fix) => open.includes(fix.field) && ledger.accepts(fix) && !demands.some((demand) => demand.forbids(fix)),
  );
}

/** What the table, its rules and its references call for, without any person's word. */
function unaidedFixes({ rulebook: { sheet }, open, demands, spelling }: Repair, { dependencies }: Mined): Fix[] {
  const web = new Web(dependencies);
  const texts = spelling ? open.filter(({ type }) => type === "VARCHAR") : [];
  const fixes = [...fixesByRules(sheet, web), ...texts.flatMap((field) => fixesBySpelling(sheet, web, field))];
  const strays = strayCharacters(fixes);
  return [
    ...fixes,
    ...texts.flatMap((field) => fixesByHabit(web, field, strays)),
    ...demands.flatMap((demand) => demand.fixes()),
  ];
}
