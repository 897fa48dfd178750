import { UserError } from "@/core/errors";
import { type Grant, treatmentsOf } from "@/core/grants";
import type { Column } from "@/core/table";
import type { Zone } from "@/core/zones";
import { applyRule } from "../rules/apply";
import type { Session } from "../session";
import { ident, joined, type Sql, sql } from "../sql";
import { zoneRelation } from "./compute";

const MASK = "***";
const BLOCK_BYTES = 64;
const PSEUDONYM_DIGITS = 32;

/** What a reader gets. Its rows have no `_source` or `_key`: a key is, or derives from, cells that may be hidden. */
export interface Delivered {
  /** For a FROM clause. */
  readonly rows: Sql;
  readonly columns: readonly Column[];
}

export type Terms = Pick<Grant, "filter" | "columns"> & { readonly maskKey: string };

/** The terms of the workspace's owner. */
export const UNRESTRICTED: Terms = { maskKey: "" };

/** A zone as one reader may see it. */
export async function restricted(
  session: Session,
  zone: Pick<Zone, "name" | "definition">,
  terms: Terms,
): Promise<Delivered> {
  let relation = await zoneRelation(session, zone.name, zone.definition);
  if (terms.filter !== undefined) {
    relation = await applyRule(session.db, zone.name, { type: "filter", function: terms.filter }, [relation]);
  }
  const treated = treatmentsOf(relation.columns, terms);
  const kept = treated.filter(({ treatment }) => treatment !== "drop");
  if (kept.length === 0) throw new UserError(`No column of "${zone.name}" is left to deliver.`);
  const cells = kept.map(({ name, treatment }) => {
    if (treatment === "show") return ident(name);
    return sql`${treatment === "mask" ? MASK : pseudonym(ident(name), terms.maskKey)} as ${ident(name)}`;
  });
  // The zone's own order may follow a column that is held back, and would then give its ranks away.
  const order = treated.every(({ treatment }) => treatment === "show") ? sql`` : sql`order by all`;
  return {
    rows: sql`(select * from (select ${joined(cells)} from ${relation.rows}) ${order})`,
    columns: deliveredColumns(relation.columns, terms),
  };
}

export function deliveredColumns(columns: readonly Column[], grant: Pick<Grant, "columns">): Column[] {
  return treatmentsOf(columns, grant)
    .filter(({ treatment }) => treatment !== "drop")
    .map(({ name, type, treatment }) => ({ name, type: treatment === "show" ? type : "VARCHAR" }));
}

/** HMAC-SHA256 (RFC 2104) of a value's text, so that nobody without the key can test a guess. */
function pseudonym(value: Sql, hexKey: string): Sql {
  const key = Buffer.concat([Buffer.from(hexKey, "hex")], BLOCK_BYTES);
  const padded = (pad: number): Sql => sql`unhex(${Buffer.from(key.map((byte) => byte ^ pad)).toString("hex")})`;
  const inner = sql`sha256(${padded(0x36)} || encode(${value}::varchar))`;
  return sql`left(sha256(${padded(0x5c)} || unhex(${inner})), ${PSEUDONYM_DIGITS})`;
}
