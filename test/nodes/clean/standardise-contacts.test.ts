import fc from "fast-check";
import { expect, test } from "vitest";
import { changeRuleQuestion } from "@/nodes/clean/review/questions";
import { readAddress } from "@/nodes/clean/standardise-contacts/addresses";
import { readCountry } from "@/nodes/clean/standardise-contacts/countries";
import { detectKind } from "@/nodes/clean/standardise-contacts/detect";
import { readEmail } from "@/nodes/clean/standardise-contacts/emails";
import { type Outcome, PARTS, SURE } from "@/nodes/clean/standardise-contacts/outcome";
import { readName } from "@/nodes/clean/standardise-contacts/people";
import { guessCountry, readPhone } from "@/nodes/clean/standardise-contacts/phones";
import { type Call, decision, Lab, type Row } from "../../support/lab";

/** The new value, with a question mark if it is only suggested; or else the problem, or "same". */
function said({ change, problem }: Outcome) {
  return change ? change.after + (change.confidence < SURE ? "?" : "") : (problem ?? "same");
}

function split({ parts, problem }: Outcome, kind: keyof typeof PARTS) {
  return parts ? PARTS[kind].map((part) => parts[part] ?? "").join("|") : problem;
}

test.each([
  ["(415) 555-0132", "US", "+14155550132"],
  ["415.555.0132 x12", "US", "+14155550132;ext=12"],
  ["+14155550132;ext=12", "US", "same"],
  ["(415)\n555-0132", "US", "+14155550132"],
  ["4155550132.0", "US", "+14155550132"],
  ["+44 (0)20 7946 0958", "US", "+442079460958"],
  ["0044 20 7946 0958", undefined, "+442079460958"],
  ["020 7946 0958", undefined, "No country is known for it"],
  ["555-0132", "US", "Not a valid number in United States"],
  ["415 555 0132 (home)", "US", "Not a single phone number"],
  ["415 555 0132 / 415 555 0133", "US", "Not a single phone number"],
  ["4155550132;4155550133", "US", "Not a single phone number"],
  ["030 231250/78", "DE", "Not a single phone number"],
  ["030/23125078", "DE", "+493023125078"],
  ["0011 65 6234 5678", "AU", "+6562345678"],
  ["0044 20 7946 0958", "US", "+442079460958"],
  ["(212) 555-0188", "DE", "Set out as in North America, not Germany"],
  ["4.15556E+09", "US", "Rounded by a spreadsheet"],
])("phone %s in %s: %s", (text, country, expected) => {
  expect(said(readPhone(text, country ? { country, isGuess: false } : undefined))).toBe(expected);
});

test("guesses a country only where one fits best", () => {
  expect(guessCountry(["(415) 555-0132", "(212) 555-0188", "(617) 555-0101"])).toBe("US");
  expect(guessCountry(["01 99 00 12 34", "02 61 91 12 34", "+33 4 65 71 12 34"])).toBe("FR");
  expect(guessCountry(["5341804", "5341475"])).toBeUndefined();
});

test.each([
  ["Ann.Lee@example.com", "same"],
  [" mailto:Ann@EXAMPLE.com ", "Ann@example.com"],
  ["Ann Lee <ann@example.com>", "ann@example.com?"],
  ["ann@gmial.com", "ann@gmail.com?"],
  ["ann@ymail.com", "same"],
  ["ann@example,com", "ann@example.com?"],
  ["ann@example.con", "ann@example.com?"],
  ["ann@example.nowhere", "No domain has this ending"],
  ["a@example.com; b@example.com", "More than one @"],
  ["ann at example", "Not a valid email address"],
])("email %s: %s", (text, expected) => {
  expect(said(readEmail(text))).toBe(expected);
});

test.each([
  ["DE", "same"],
  ["NA", "same"],
  ["Deutschland", "DE"],
  ["deu", "DE"],
  ["U.S.A.", "US"],
  ["UK", "GB"],
  ["the netherlands", "NL"],
  ["日本", "JP"],
  ["Scotland", "GB?"],
  ["Korea, North", "KP?"],
  ["Republic of Ireland", "IE?"],
  ["Germny", "DE?"],
  ["276", "DE?"],
  ["N/A", "Not a known country"],
  ["Congo", "The name of more than one country"],
])("country %s: %s", (text, expected) => {
  expect(said(readCountry(text, "alpha-2"))).toBe(expected);
});

test.each([
  ["Dr. Ada M. van Dijk Jr.", "Dr.|Ada|M.|van Dijk|Jr."],
  ["van Dijk, Prof. Ada Marie", "Prof.|Ada|Marie|van Dijk|"],
  ["Ben Ma", "|Ben||Ma|"],
  ["Mr van Dijk", "Mr|||van Dijk|"],
  ["José O'Neil-Núñez", "|José||O'Neil-Núñez|"],
  ["Ann and Tom Lee", "More than one name"],
  ["Ann Lee, Tom Roy, Sam Poe", "More than one name"],
  ["Harbour Holdings Ltd", "Looks like an organisation"],
])("name %s: %s", (text, expected) => {
  expect(split(readName(text), "name")).toBe(expected);
});

test.each([
  ["12 Main St Apt 4, Springfield, IL 62704, USA", "12|Main St|Apt 4|Springfield|IL|62704|US"],
  ["12 N Main St Springfield IL 62704-1234", "12|N Main St||Springfield|IL|62704-1234|"],
  ["Flat 2, 10 Mill Lane, Leeds LS1 4AB", "10|Mill Lane|Flat 2|Leeds||LS1 4AB|"],
  ["Mühlenstraße 5a\n10115 Berlin\nDeutschland", "5a|Mühlenstraße||Berlin||10115|DE"],
  ["Via Roma, 12, 00184 Roma", "12|Via Roma||Roma||00184|"],
  ["8 Elm Rd, Athens, Georgia", "8|Elm Rd||Athens|Georgia||"],
  ["PO Box 77, Perth WA 6000", "|PO Box 77||Perth|WA|6000|"],
  ["40 Oak Ct", "40|Oak Ct|||||"],
  ["behind the church", "No street with a house number comes first"],
])("address %s: %s", (text, expected) => {
  expect(split(readAddress(text), "address")).toBe(expected);
});

test("splitting loses no letter or digit", () => {
  const word = fc.constantFrom(..."12 5a Main St Apt , , IL 62704 van Dr. Jr. Ann Lee de #4".split(" "));
  const letters = (text: string) => [...text.replace(/[^\p{L}\p{N}]/gu, "")].sort().join("");
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 8 }), (words) => {
      const text = words.join(" ");
      for (const { parts, problem } of [readName(text), readAddress(text)])
        if (!problem) expect(letters(Object.values(parts).join(""))).toBe(letters(text));
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ["mobilePhone", ["4155550132"], "phone"],
  ["order", ["4155550132"], undefined],
  ["column3", ["+44 20 7946 0958"], "phone"],
  ["Email address", ["ann@example.com", "none"], "email"],
  ["state", ["CA", "DE", "IN", "PA", "GA"], undefined],
  ["where", ["France", "Peru", "Japan", "Chad", "Italy"], "country"],
  ["name", ["Blue Lagoon", "Golden Dragon"], undefined],
  ["name", ["Maria Okafor", "Tunde Bello"], "name"],
  ["ip_address", ["10.0.0.1"], undefined],
])("a column %s of %j holds: %s", (column, sample, kind) => {
  expect(detectKind(column, sample, true)).toBe(kind);
});

async function run(rows: Row[], call: Call = {}) {
  const lab = new Lab();
  return lab.run("standardise-contacts", {
    inputs: { table: await lab.table("people", rows) },
    questionsLeft: 5,
    ...call,
  });
}

test("finds the columns, takes each phone's country from its row, and flags what it cannot read", async () => {
  const result = await run([
    { name: "Maria Okafor", phone: "020 7946 0958", country: "United Kingdom" },
    { name: "Roy, Jean", phone: "01 99 00 12 34", country: "France" },
    { name: "Ann Lee", phone: "ask at desk", country: "France" },
  ]);
  expect((await result.rows()).map((row) => [row.name_given, row.name_family, row.phone, row.country])).toEqual([
    ["Maria", "Okafor", "+442079460958", "GB"],
    ["Jean", "Roy", "+33199001234", "FR"],
    ["Ann", "Lee", "ask at desk", "FR"],
  ]);
  expect(await result.rows("flagged")).toMatchObject([{ column: "phone", value: "ask at desk" }]);

  const clean = (await result.rows()).map(({ phone, country }) => ({ phone, country }));
  expect(await (await run(clean)).rows()).toEqual(clean);
});

test("a country that only the data suggests is asked about before it is used", async () => {
  const rows = [{ phone: "(415) 555-0132" }, { phone: "(212) 555-0188" }, { phone: "(617) 555-0101" }];
  const first = await run(rows);
  expect(await first.rows()).toEqual(rows);
  expect(first.warnings).toEqual([expect.stringContaining("They fit United States")]);
  const decisions = [decision(changeRuleQuestion, first.questions[0].subject, { apply: true })];
  const second = await run(rows, { decisions });
  expect([(await second.rows())[0], second.warnings]).toEqual([{ phone: "+14155550132" }, []]);
});

test("reads phone numbers that were stored as integers, in the country of the setting", async () => {
  const rows = [{ tel: 2079460958 }];
  expect(await (await run(rows, { settings: { country: "UK" } })).rows()).toEqual([{ tel: "+442079460958" }]);
  await expect(run(rows, { settings: { country: "Atlantis" } })).rejects.toThrow("not a known country");
});

test.each([
  ["country", ["Germany", "Spain", "Norway", "Portugal", "Denmark"]],
  ["destination_country", ["Germany", "Germany", "Germany", "Germany", "Austria"]],
])("phone numbers do not take their country from a %s that is not theirs", async (column, places) => {
  const lab = new Lab();
  const phones = places.map((_, row) => (row === 4 ? "+33465711234" : `02 61 91 12 3${row}`));
  const rows = places.map((place, row) => ({ phone: phones[row], [column]: place }));
  const result = await lab.run("standardise-contacts", { inputs: { table: await lab.table("trips", rows) } });
  expect((await result.rows()).map(({ phone }) => phone)).toEqual(phones);
  expect(await result.rows("suggestions")).toContainEqual(expect.objectContaining({ after: "+33261911230" }));
});
