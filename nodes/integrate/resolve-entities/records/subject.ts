import type { Role } from "../settings";
import type { Field, Records } from "./records";

/** What the records are about, as far as the roles of their columns tell. */
export interface Subject {
  /** The field that names the thing; -1 if none does. */
  readonly lead: number;
  readonly isPerson: boolean;
  /** By field: whether different things at one address share its value, as the members of a household do. */
  readonly shared: readonly boolean[];
}

const NAMING: readonly Role[] = ["given-name", "person-name", "name", "title"];
const LOCATING: readonly Role[] = ["address", "place", "postcode", "phone"];

/** Roles whose values change together in a move. */
export function tellsWhere(role: Role): boolean {
  return LOCATING.includes(role);
}

export function subjectOf({ fields, count }: Pick<Records, "fields" | "count">): Subject {
  const naming = fields.filter(({ role, filled }) => NAMING.includes(role) && 2 * filled >= count);
  const named = (field: Field): boolean => /name|title/i.test(field.column);
  const leading = naming.find(named) ?? naming[0];
  const isPerson = leading?.role === "person-name" || naming.some(({ role }) => role === "given-name");
  return {
    lead: leading ? fields.indexOf(leading) : -1,
    isPerson,
    shared: fields.map(({ role }) => tellsWhere(role) || (isPerson && role === "family-name")),
  };
}
