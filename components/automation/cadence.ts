/** A schedule as a person would put it. Each part is kept while another cadence is chosen, so that nothing typed is lost. */
export interface Cadence {
  readonly every: keyof typeof CADENCES;
  /** `HH:MM`. */
  readonly time: string;
  /** 0 is Sunday. */
  readonly weekday: number;
  readonly day: number;
  readonly cron: string;
}

export const CADENCES = {
  never: "Never",
  hour: "Every hour",
  day: "Every day",
  workday: "Monday to Friday",
  week: "Every week",
  month: "Every month",
  cron: "By a cron expression",
} as const;

/** Every month has this many days. */
export const LAST_SAFE_DAY = 28;

export function cronOf({ every, time, weekday, day, cron }: Cadence): string | null {
  const [hour, minute] = time.split(":").map(Number);
  const at = `${minute} ${hour}`;
  return {
    never: null,
    hour: "0 * * * *",
    day: `${at} * * *`,
    workday: `${at} * * 1-5`,
    week: `${at} * * ${weekday}`,
    month: `${at} ${day} * *`,
    cron,
  }[every];
}

/** The simplest cadence that gives this cron expression. */
export function cadenceOf(cron: string | null): Cadence {
  const [minute, hour, day, , weekday] = (cron ?? "").split(" ").map(Number);
  const twoDigits = (part: number): string => String(part).padStart(2, "0");
  const parts = {
    time: `${twoDigits(within(hour, 0, 23) ?? 6)}:${twoDigits(within(minute, 0, 59) ?? 0)}`,
    weekday: within(weekday, 0, 6) ?? 1,
    day: within(day, 1, LAST_SAFE_DAY) ?? 1,
    cron: cron ?? "0 6 1 * *",
  };
  const candidates = (Object.keys(CADENCES) as Cadence["every"][]).map((every) => ({ ...parts, every }));
  return candidates.find((candidate) => cronOf(candidate) === cron) ?? { ...parts, every: "cron" };
}

function within(value: number | undefined, least: number, most: number): number | undefined {
  return value !== undefined && value >= least && value <= most ? value : undefined;
}
