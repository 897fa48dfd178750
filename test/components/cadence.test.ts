import fc from "fast-check";
import { expect, test } from "vitest";
import { cadenceOf, cronOf } from "@/components/automation/cadence";

test.each([
  [null, { every: "never" }],
  ["0 * * * *", { every: "hour" }],
  ["5 7 * * *", { every: "day", time: "07:05" }],
  ["0 0 * * 1-5", { every: "workday", time: "00:00" }],
  ["30 18 * * 0", { every: "week", weekday: 0 }],
  ["0 6 28 * *", { every: "month", day: 28 }],
  ["0 6 31 * *", { every: "cron" }],
  ["*/15 * * * *", { every: "cron" }],
])("%s is shown as %o", (cron, cadence) => {
  expect(cadenceOf(cron)).toMatchObject(cadence);
});

test("showing a schedule never changes it", () => {
  const field = fc.oneof(fc.nat(61).map(String), fc.constantFrom("*", "*/2", "1-5", "1,15", "MON", "06"));
  fc.assert(
    fc.property(
      fc.array(field, { minLength: 5, maxLength: 5 }),
      (fields) => cronOf(cadenceOf(fields.join(" "))) === fields.join(" "),
    ),
  );
});
