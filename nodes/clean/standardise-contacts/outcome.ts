export const PARTS = {
  name: ["title", "given", "middle", "family", "suffix"],
  address: ["number", "street", "unit", "city", "region", "postcode", "country"],
} as const;

export type Parts<Of extends keyof typeof PARTS> = { [Part in (typeof PARTS)[Of][number]]?: string };

/** What was made of one value. With none of these, it is right as it stands. */
export interface Outcome {
  readonly change?: {
    readonly after: string;
    readonly rule: string;
    readonly reason: string;
    readonly confidence: number;
  };
  readonly problem?: string;
  readonly parts?: Readonly<Record<string, string | undefined>>;
}

/** A change with this confidence or more is made unasked. */
export const SURE = 0.95;
