/** Words for things of which one can have none. */
const AMOUNTS =
  /(^| )(amount|amt|balance|bonus|count|credit|debit|debt|discount|fee|gain|hour|hr|income|loss|num|paid|pay|payment|point|profit|qty|quantity|rain|rate|refund|revenue|salary|sale|score|shipping|speed|spend|stock|tax|tip|total|unit|usage|volume|wage)s?( |$)/;

/** Whether a column's name is that of an amount, which can really be zero, or negative for what was given back. */
export function namesAnAmount(column: string): boolean {
  return AMOUNTS.test(column.replace(/(?<=\p{Ll})(?=\p{Lu})|[^\p{L}]+/gu, " ").toLowerCase());
}
