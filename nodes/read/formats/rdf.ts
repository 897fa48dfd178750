import type { Term } from "n3";
import { type RdfFormat, readStatements } from "@/engine/rdf";
import type { Session } from "@/engine/session";
import type { Extract, Sheet } from "../extract";
import type { ReadOptions } from "../settings";
import { Staging } from "../staging";
import { openText, textChunks } from "./text";

const COLUMNS = ["subject", "predicate", "object", "language"].map((name) => ({ name, holds: "strings" as const }));

export async function openTurtle(path: string, session: Session): Promise<Sheet[]> {
  return triples(path, "turtle", session);
}

export async function openRdfXml(path: string, session: Session): Promise<Sheet[]> {
  return triples(path, "rdf-xml", session);
}

/** A row for each statement. */
function triples(path: string, format: RdfFormat, session: Session): Sheet[] {
  async function extract(options: ReadOptions): Promise<Extract | undefined> {
    const file = await openText(path, options.encoding, session.scratch);
    const staging = new Staging(session);
    // The parsers number blank nodes across files.
    const blanks = new Map<string, string>();
    const text = ({ termType, value }: Term): string =>
      termType === "BlankNode" ? (blanks.get(value) ?? blanks.set(value, `_:b${blanks.size}`).get(value) ?? "") : value;
    await readStatements({ subject: "It", format }, textChunks(file), ({ subject, predicate, object }) =>
      staging.add([
        text(subject),
        predicate.value,
        text(object),
        object.termType === "Literal" ? object.language : null,
      ]),
    );
    if (staging.count === 0) return undefined;
    const { encoding, rawLines, warnings } = file;
    const rows = await staging.load(COLUMNS.length);
    return {
      rows,
      rowCount: staging.count,
      columns: COLUMNS,
      detected: { format, encoding },
      rawLines,
      notes: [],
      warnings,
    };
  }
  return [{ extract }];
}
