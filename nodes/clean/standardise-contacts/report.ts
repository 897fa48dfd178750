import type { CleaningReport } from "../review/report";

export const KINDS = {
  phone: "Phone numbers",
  email: "Email addresses",
  name: "Names of people",
  address: "Postal addresses",
  country: "Countries",
} as const;

export type Kind = keyof typeof KINDS;

export type ColumnReport = {
  readonly column: string;
  readonly kind: Kind;
  /** Cells that are not empty. */
  readonly filled: number;
  readonly flagged: number;
  /** The commonest first. */
  readonly problems: readonly { readonly problem: string; readonly cells: number; readonly example: string }[];
  /** The columns that were added for its parts. */
  readonly parts: readonly string[];
  /** For phone numbers: where the country came from. */
  readonly note: string | null;
};

export type ContactsReport = CleaningReport & { readonly columns: readonly ColumnReport[] };
