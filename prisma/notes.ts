import type { Db } from "./client";

export interface TableNote {
  readonly table: string;
  /** Null for the table itself. */
  readonly column: string | null;
  readonly description: string;
  readonly tags: readonly string[];
  readonly editedBy: string;
  readonly editedAt: Date;
}

export async function tableNotes(db: Db, projectId: string): Promise<TableNote[]> {
  const rows = await db.tableNote.findMany({ where: { projectId }, omit: { projectId: true } });
  return rows.map((row) => ({ ...row, column: row.column || null, tags: JSON.parse(row.tags) }));
}

/** Changes the description, the tags or both. What is left out stays, so two people can each edit one. */
export async function saveTableNote(
  db: Db,
  projectId: string,
  note: Pick<TableNote, "table" | "column" | "editedBy"> & Partial<Pick<TableNote, "description" | "tags">>,
): Promise<void> {
  const { description, editedBy } = note;
  const subject = { projectId, table: note.table, column: note.column ?? "" };
  const tags = note.tags && JSON.stringify(note.tags);
  const edit = { editedBy, editedAt: new Date() };
  await db.tableNote.upsert({
    where: { projectId_table_column: subject },
    create: { ...subject, ...edit, description: description ?? "", tags: tags ?? "[]" },
    update: { ...edit, description, tags },
  });
}
