/** Words for things of which one can have none. */
const AMOUNTS =
  /(^| )(amount|amt|balance|bonus|count|credit|debit|debt|discount|fee|gain|hour|hr|income|loss|num|paid|pay|payment|point|profit|qty|quantity|rain|rate|refund|revenue|salary|sale|score|shipping|speed|spend|stock|tax|tip|total|unit|usage|volume|wage)s?( |$)/;

/** Words for measures of a living thing, which are never zero. */
const NEVER_ZERO =
  /(^| )(albumin|blood pressure|bmi|body mass|body temperature|bp|cholesterol|creatinine|diastolic|glucose|ha?emoglobin|heart rate|pulse|systolic|waist|birth ?weight|stature)( |$)/;

/** Whether a column's name is that of an amount, which can really be zero, or negative for what was given back. */
export function namesAnAmount(column: string): boolean {
  return AMOUNTS.test(inWords(column));
}

export function namesWhatIsNeverZero(column: string): boolean {
  return NEVER_ZERO.test(inWords(column));
}

export function namesAYear(column: string): boolean {
  return /(^| )(year|yr|built|born|founded|vintage)( |$)/.test(inWords(column));
}

function inWords(column: string): string {
  return column.replace(/(?<=\p{Ll})(?=\p{Lu})|[^\p{L}]+/gu, " ").toLowerCase();
}
