import { type Judgement, judgeOf, LEAST_CONFIDENCE, leastSure } from "@/algorithms/programs/doubts";
import { compile } from "@/algorithms/programs/run";
import { inWords } from "@/algorithms/programs/words";
import type { Session } from "@/engine/session";
import { sql } from "@/engine/sql";
import { inputColumns } from "./settings";
import { type Lesson, readCells, type Study, study } from "./study";

export type { Lesson };

const MOST_DOUBTS = 5;

export interface Preview {
  /** The program, a sentence for each branch. */
  readonly words: readonly string[];
  readonly doubts: readonly Judgement[];
  /** How many rows with a value were sampled, and to how many of them the program applies. */
  readonly sampled: number;
  readonly applies: number;
  readonly isSample: boolean;
}

export interface PreviewRow {
  readonly inputs: readonly string[];
  readonly output: string | null;
  readonly isDoubtful: boolean;
}

/** The screen asks for the program and then for pages of rows, all about one lesson. */
let latest: { key: string; studied: Promise<Study> } | undefined;

async function studyOnce(session: Session, lesson: Lesson): Promise<Study> {
  const key = JSON.stringify(lesson);
  // The session that began the study may have been interrupted, so a failure is not kept.
  const known = latest?.key === key ? await latest.studied.catch(() => undefined) : undefined;
  if (known) return known;
  latest = { key, studied: study(session, lesson) };
  return latest.studied;
}

/** What the node would do with these settings, without a run. */
export async function previewProgram(session: Session, lesson: Lesson): Promise<Preview> {
  const { learned, examples, rows } = await studyOnce(session, lesson);
  const run = compile(learned.program);
  const filled = rows.filter((cells) => cells.some(Boolean));
  return {
    words: inWords(learned.program, inputColumns(lesson.settings)),
    doubts: examples.length > 0 ? leastSure(learned, examples, rows, MOST_DOUBTS) : [],
    sampled: filled.length,
    isSample: rows.length < lesson.table.rows,
    applies: filled.filter((cells) => run(cells) !== null).length,
  };
}

export async function previewRows(
  session: Session,
  lesson: Lesson,
  page: { offset: number; limit: number },
): Promise<PreviewRow[]> {
  const { learned, examples } = await studyOnce(session, lesson);
  const rows = await readCells(
    session,
    lesson.table,
    inputColumns(lesson.settings),
    sql`limit ${page.limit} offset ${page.offset}`,
  );
  return rows.map(judgeOf(learned, examples)).map(({ inputs, output, confidence }) => ({
    inputs,
    output,
    isDoubtful: output !== null && confidence < LEAST_CONFIDENCE,
  }));
}
