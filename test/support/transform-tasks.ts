import { randomBelow } from "@/algorithms/hashing";
import type { Example } from "@/algorithms/programs/language";
import { learn } from "@/algorithms/programs/learn";
import { compile } from "@/algorithms/programs/run";

// Invented tasks. Each makes a row, as its inputs and then its output, with code that shares nothing with the programs.

export class Draw {
  readonly below: (bound: number) => number;

  constructor(seed: number) {
    this.below = randomBelow(seed);
  }

  int(least: number, most: number) {
    return least + this.below(most - least + 1);
  }

  pick<Item>(...items: Item[]) {
    return items[this.below(items.length)] as Item;
  }

  word() {
    const syllable = () => this.pick(..."bdfgklmnprstv") + this.pick(..."aeiou") + this.pick("", "", "n", "l", "r");
    return this.several(2, 3, syllable).join("");
  }

  name() {
    return capital(this.word());
  }

  digits(length: number) {
    return this.several(length, length, () => this.below(10)).join("");
  }

  several<Item>(least: number, most: number, make: () => Item) {
    return Array.from({ length: this.int(least, most) }, make);
  }

  date() {
    return new Date(Date.UTC(1995, 0, 1) + this.below(30 * 365 * 86_400) * 1000);
  }

  /** With so many decimals, the last of them no 5 or 0. */
  amount(most: number, decimals: number) {
    return Number(
      `${this.below(10 ** this.int(1, Math.log10(most)))}.${this.digits(decimals - 1)}${this.pick(..."12346789")}`,
    );
  }
}

const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
const two = (number: number) => String(number).padStart(2, "0");
const iso = (date: Date) => date.toISOString().slice(0, 10);
const clock = (date: Date) => date.toISOString().slice(11, 16);
const later = (date: Date, minutes: number) => new Date(date.getTime() + minutes * 60_000);
const floored = (date: Date, minutes: number) => new Date(date.getTime() - (date.getTime() % (minutes * 60_000)));
const commas = (number: number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");
const MONTHS = "January February March April May June July August September October November December".split(" ");
const GERMAN = "Januar Februar März April Mai Juni Juli August September Oktober November Dezember".split(" ");
const DAYS = "Sun Mon Tue Wed Thu Fri Sat".split(" ");

const month = (number: number) => MONTHS[number - 1] ?? "";

type Task = (draw: Draw) => string[];

const named =
  (make: (first: string, last: string, draw: Draw) => string[]): Task =>
  (d) =>
    make(d.name(), d.name(), d);
const numbered =
  (least: number, most: number, make: (n: number, draw: Draw) => (string | number)[]): Task =>
  (d) =>
    make(d.int(least, most), d).map(String);
const measured =
  (most: number, decimals: number, make: (x: number, draw: Draw) => (string | number)[]): Task =>
  (d) =>
    make(d.amount(most, decimals), d).map(String);
const listed =
  (make: (words: string[], draw: Draw) => string[]): Task =>
  (d) =>
    make(
      d.several(2, 5, () => d.word()),
      d,
    );

function dated(
  make: (
    parts: { t: Date; y: number; m: number; d: number; h: number; min: string },
    draw: Draw,
  ) => (string | number)[],
): Task {
  return (draw) => {
    const t = draw.date();
    const parts = { t, y: t.getUTCFullYear(), m: t.getUTCMonth() + 1, d: t.getUTCDate(), h: t.getUTCHours() };
    return make({ ...parts, min: two(t.getUTCMinutes()) }, draw).map(String);
  };
}

const TEXT: Record<string, Task> = {
  "first name after a title": named((a, b, d) => [`${d.pick("", "Dr ", "Mrs ", "")}${a} ${b}`, a]),
  "initial and surname": named((a, b, d) => [`${a} ${d.pick("", `${d.name()} `)}${b}`, `${a.charAt(0)}. ${b}`]),
  "surname and all initials": named((a, b, d) =>
    d.pick(
      [`${a} ${b}`, `${b}, ${a.charAt(0)}.`],
      [`${a} ${capital(b.slice(1))} ${b}`, `${b}, ${a.charAt(0)}.${b.charAt(1).toUpperCase()}.`],
    ),
  ),
  "middle name or nothing": named((a, b, d) => d.pick([`${a} ${b}`, ""], [`${a} ${b} ${d.name()}`, b])),
  "either order of names": named((a, b, d) => [d.pick(`${b}, ${a}`, `${a} ${b}`), `${a} ${b}`]),
  "drop a suffix": named((a, b, d) => [`${a} ${b}${d.pick("", " Jr.", ", PhD", "")}`, `${a} ${b}`]),
  "double-barrelled surname": named((a, b, d) => {
    const last = d.pick(b, `${b}-${d.name()}`, `O'${b}`);
    return [`${a} ${last}`, last.toUpperCase()];
  }),
  "accented initials": named((a, b, d) => {
    const first = d.pick("É", "Ø", "Ž", "E\u0301");
    return [`${first}${a.toLowerCase()} ${b}`, `${first}${b.charAt(0)}`];
  }),
  "code from two columns": named((a, b, d) => {
    const n = d.int(1, 999);
    return [`${a} ${b}`, String(n), `${b.slice(0, 3).toUpperCase()}-${String(n).padStart(4, "0")}`];
  }),
  "an optional middle column": named((a, b, d) => {
    const m = d.pick("", d.name());
    return [a, m, b, [a, m && `${m.charAt(0)}.`, b].filter(Boolean).join(" ")];
  }),
  "address in angle brackets": named((a, b, d) => {
    const mail = `${d.word()}${d.pick("", ".x", "7")}@${d.word()}.org`;
    return [`${a} ${b} <${mail}>`, mail];
  }),
  "address in a sentence": listed((w, d) => {
    const mail = `${d.word()}${d.pick("", "_b", "42")}@${d.word()}.${d.pick("com", "co.uk")}`;
    return [w.toSpliced(d.int(0, w.length), 0, mail).join(" "), mail];
  }),
  "company from an address": named((a, b, d) => [
    `${a}${d.pick("", ".x")}@${b}.${d.pick("com", "co.uk", "org")}`.toLowerCase(),
    b,
  ]),
  "masked address": named((a, b) => [`${a}@${b}.com`.toLowerCase(), `${a.charAt(0)}***@${b}.com`.toLowerCase()]),
  "masked card": (d) => {
    const last = d.digits(4);
    return [`${d.digits(4)} ${d.digits(4)} ${d.digits(4)} ${last}`, `**** **** **** ${last}`];
  },
  "host without www": listed((w, d) => [
    `${d.pick("http", "https")}://${d.pick("", "www.")}${w[0]}.com/${w.slice(1).join("/")}`,
    `${w[0]}.com`,
  ]),
  "query parameter": listed((w, d) => {
    const id = d.pick(d.word(), d.digits(4));
    return [
      `/find?${w
        .map((k) => `${k}=${d.int(1, 99)}`)
        .toSpliced(d.int(0, w.length), 0, `id=${id}`)
        .join("&")}`,
      id,
    ];
  }),
  "parent folder": listed((w, d) => [`C:\\${w.join("\\")}\\${d.word()}.txt`, w.slice(-1).join()]),
  extension: listed((w, d) => {
    const e = d.pick("csv", "xlsx", "mp3", "gz");
    return [`${w.join(d.pick(".", "_"))}.${e}`, e.toUpperCase()];
  }),
  "value in JSON": named((a, b, d) => {
    const city = d.pick(a, `${a} ${b}`);
    return [JSON.stringify(d.pick({ id: d.int(1, 999), city }, { city, by: b })), city];
  }),
  "inside a tag": listed((w, d) => {
    const tag = d.pick("b", "em", "span");
    return [`<${tag}>${w.join(" ")}</${tag}>`, w.join(" ")];
  }),
  slug: listed((w, d) => [w.map(capital).join(d.pick(" ", " ", ": ")) + d.pick("", "!"), w.join("-")]),
  "snake to camel": listed((w) => [w.join("_"), w[0] + w.slice(1).map(capital).join("")]),
  "camel to words": listed((w) => [w[0] + w.slice(1).map(capital).join(""), capital(w.join(" "))]),
  acronym: listed((w) => [w.map(capital).join(" "), w.map((word) => word.charAt(0).toUpperCase()).join("")]),
  "another separator": listed((w) => [w.join(";"), w.join(", ")]),
  "all but the last word": listed((w) => [w.join(" "), w.slice(0, -1).join(" ")]),
  "without a note": listed((w, d) => [
    w.toSpliced(d.int(1, w.length), 0, ...d.pick([], [`(${d.word()})`])).join(" "),
    w.join(" "),
  ]),
  "count of items": listed((w) => [w.join(", "), String(w.length)]),
  "without accents": named((a, b, d) => [`${a}${d.pick("é", "è", "ë")} ${b}ñ`, `${a}e ${b}n`]),
  "abbreviations spelled out": named((a, b, d) => {
    const [short = "", long] = d.pick(["St", "Street"], ["Rd", "Road"]);
    const start = `${d.int(1, 200)} ${d.pick(a, `${a} ${b}`)}`;
    return [`${start} ${short}`, `${start} ${long}`];
  }),
  "state from an address": named((a, b, d) => {
    const state = b.slice(0, 2).toUpperCase();
    return [`${d.int(1, 999)} ${a} Ave, ${d.pick("", "Apt 4, ")}${d.name()}, ${state} ${d.digits(5)}`, state];
  }),
  "five digits of a zip": named((a, _, d) => {
    const zip = d.digits(5);
    return [`${d.int(1, 999)} ${a} Rd, TX ${zip}${d.pick("", `-${d.digits(4)}`)}`, zip];
  }),
  "phone in brackets": (d) => {
    const [a, b, c] = [String(d.int(200, 999)), d.digits(3), d.digits(4)];
    return [d.pick(`${a}${b}${c}`, `+1 ${a} ${b} ${c}`, `${a}-${b}-${c}`, `1.${a}.${b}.${c}`), `(${a}) ${b}-${c}`];
  },
  "international phone": (d) => {
    const [a, b] = [`7${d.digits(3)}`, d.digits(6)];
    return [d.pick(`0${a} ${b}`, `0${a}${b}`, `+44 ${a} ${b}`), `+44${a}${b}`];
  },
  "without leading zeros": numbered(1, 9999, (n, d) => [`${d.pick("AB", "XYZ")}-${String(n).padStart(6, "0")}`, n]),
  "year of a film": listed((w, d) => {
    const y = String(d.int(1950, 2020));
    return [`${w.join(" ")}${d.pick("", " 2", " 300")} (${y})`, y];
  }),
  "Chinese surname": (d) => {
    const name = d.several(2, 3, () => d.pick(..."王李张刘陈杨𠮷"));
    return [name.join(""), `${name[0]}先生`];
  },
  "class by a word": listed((w, d) => {
    const level = d.pick("ERROR", "INFO", "DEBUG");
    return [`${level} ${w.join(" ")}`, level === "ERROR" ? "yes" : "no"];
  }),
  "a default for blanks": (d) => {
    const word = d.pick("", d.word(), d.word());
    return [word, word.toUpperCase() || "unknown"];
  },
  "surnames of a list": listed((w, d) => [w.map((word) => `${d.name()} ${word}`).join(", "), w.join("; ")]),
  "codes to labels": (d) => d.pick(["M", "Male"], ["F", "Female"], ["U", "Unknown"]),
};

const NUMBERS: Record<string, Task> = {
  "one decimal": measured(1000, 3, (x) => [x, x.toFixed(1)]),
  "signed, to two decimals": measured(1000, 3, (x, d) => {
    const y = d.pick(x, -x);
    return [y, y.toFixed(2)];
  }),
  "nearest hundred": numbered(1, 99_999, (n) => [n, Math.round(n / 100) * 100]),
  "up to five": measured(1000, 1, (x) => [x, Math.ceil(x / 5) * 5]),
  "nearest five cents": measured(100, 2, (x) => [x, (Math.round(x * 20) / 20).toFixed(2)]),
  "cut, not rounded": measured(100, 4, (x) => [x, String(x).slice(0, -2)]),
  "two figures": numbered(101, 999_999, (n, d) => {
    const m = Math.ceil(n / 10 ** d.int(0, 2));
    return [m, Number(m.toPrecision(2))];
  }),
  dollars: measured(1e7, 1, (x) => [x, `$${commas(Math.floor(x))}.${x.toFixed(2).slice(-2)}`]),
  "cents to euros": numbered(5, 999_999, (n) => [
    n,
    `${commas(Math.floor(n / 100)).replace(",", ".")},${two(n % 100)} €`,
  ]),
  millions: numbered(100_000, 99_000_000, (n) => [commas(n), `${(n / 1e6).toFixed(2)}M`]),
  "thousands or millions": numbered(1001, 998_000, (n, d) =>
    d.pick([n, `${(n / 1e3).toFixed(0)}K`], [n * 1003, `${((n * 1003) / 1e6).toFixed(0)}M`]),
  ),
  shorthand: numbered(11, 999, (n, d) => d.pick([`${n / 10}k`, n * 100], [`$${n / 10}M`, n * 100_000], [n, n])),
  "percent to share": numbered(1, 999, (n) => [`${n / 10}%`, n / 1000]),
  "debits in brackets": numbered(1, 99_999, (n, d) => d.pick([`(${commas(n)})`, -n], [commas(n), n])),
  "brackets for debits": numbered(1, 9999, (n, d) => d.pick([-n, `(${n})`], [n, n])),
  "age band": numbered(0, 99, (n) => [`${n} years`, `${n - (n % 10)} to ${n - (n % 10) + 9}`]),
  "band from one": numbered(1, 500, (n) => [n, `${Math.ceil(n / 50) * 50 - 49}-${Math.ceil(n / 50) * 50}`]),
  "half-open band": measured(100, 2, (x) => [
    x,
    `[${(Math.floor(x * 2) / 2).toFixed(1)}, ${(Math.floor(x * 2) / 2 + 0.5).toFixed(1)})`,
  ]),
  decade: numbered(1900, 2025, (n) => [n, `${n - (n % 10)}s`]),
  ordinal: numbered(1, 130, (n) => [
    n,
    n +
      { one: "st", two: "nd", few: "rd", other: "th", many: "", zero: "" }[
        new Intl.PluralRules("en", { type: "ordinal" }).select(n)
      ],
  ]),
  "hours and minutes": numbered(1, 900, (n) => [n, `${Math.floor(n / 60)}h ${two(n % 60)}m`]),
  "seconds as a clock": numbered(1, 50_000, (n) => [n, new Date(n * 1000).toISOString().slice(11, 19)]),
  "the second of two sizes": measured(100, 2, (x, d) => [`${d.amount(100, 2)} x ${x} cm`, Math.round(x)]),
  "padded parts": numbered(1, 40, (n, d) => {
    const m = d.int(1, 200);
    return [`S${n}E${m}`, `${two(n)}-${String(m).padStart(3, "0")}`];
  }),
  "a fixed rate": numbered(10, 999, (n) => [n, (n * 1.2).toFixed(2)]),
  "band of an odd width": numbered(0, 999, (n) => [n, `${n - (n % 35)}-${n - (n % 35) + 34}`]),
  "band in thousands": numbered(1000, 900_000, (n) => [
    n,
    `${Math.floor(n / 1e4) * 10}k-${Math.floor(n / 1e4) * 10 + 10}k`,
  ]),
  scientific: measured(1e6, 3, (x) => [x, x.toExponential(2)]),
  "pass or fail": (d) => d.pick([String(d.int(10, 49)), "fail"], [String(d.int(50, 99)), "pass"]),
};

const DATES: Record<string, Task> = {
  "day first to ISO": dated(({ t, y, m, d }) => [`${d}/${m}/${y}`, iso(t)]),
  "ISO to American": dated(({ t, y, m, d }) => [t.toISOString(), `${m}/${d}/${two(y % 100)}`]),
  "three spellings": dated(({ t, y, m, d }, r) => [
    r.pick(`${m}/${d}/${y}`, `${two(d)}-${month(m).slice(0, 3)}-${two(y % 100)}`, `${d}.${m}.${y}`),
    iso(t),
  ]),
  "in a sentence": dated(({ t, y, m, d }, r) => [
    `Order ${r.int(1, 999)} left on ${month(m)} ${d}, ${y} by road`,
    iso(t),
  ]),
  "in a file name": dated(({ t, y, m, d }, r) => [
    `${r.word()}_${iso(t).replaceAll("-", "")}_v${r.int(1, 9)}.csv`,
    `${two(d)}/${two(m)}/${y}`,
  ]),
  "the second of two": dated(({ t, y, m, d }, r) => [
    `${iso(r.date())} to ${iso(t)}`,
    `${d} ${month(m).slice(0, 3)} ${y}`,
  ]),
  German: dated(({ t, y, m, d }) => [`${d}. ${GERMAN[m - 1]} ${y}`, iso(t)]),
  "capital month": dated(({ t, y, m, d }) => [iso(t), `${two(d)}${month(m).slice(0, 3).toUpperCase()}${y}`]),
  "long form": dated(({ t, y, m, d }) => [iso(t), `${DAYS[t.getUTCDay()]}, ${d} ${month(m)} ${y}`]),
  "three columns": dated(({ t, y, m, d }) => [d, month(m), y, iso(t)]),
  "month's number to name": dated(({ m }) => [m, month(m)]),
  "year and quarter": dated(({ y, m, d }) => [`${month(m)} ${d} ${y}`, `${y}-Q${Math.ceil(m / 3)}`]),
  "decade of a date": dated(({ y, m, d }) => [`${d} ${month(m)} ${y}`, `${y - (y % 10)}-${y - (y % 10) + 9}`]),
  "end of the month": dated(({ t, y, m }) => [iso(t), iso(new Date(Date.UTC(y, m, 0)))]),
  "week from Sunday": dated(({ t }) => [
    iso(t),
    `${iso(later(t, -1440 * t.getUTCDay()))} to ${iso(later(t, 1440 * (6 - t.getUTCDay())))}`,
  ]),
  "weekend or not": dated(({ t }) => [iso(t), t.getUTCDay() % 6 === 0 ? "weekend" : "weekday"]),
  "year from July": dated(({ t, y, m }) => [iso(t), `FY${y + Number(m > 6)}`]),
  "Unix time": dated(({ t }) => [t.getTime() / 1000, `${iso(t)} ${clock(t)}`]),
  "spreadsheet day": dated(({ t }) => [Math.floor(t.getTime() / 86_400_000) + 25_569, iso(t)]),
  "mail header": dated(({ t }) => [t.toUTCString(), t.toISOString().slice(0, 19)]),
  "web log": dated(({ t, y, m, d }) => [
    `[${two(d)}/${month(m).slice(0, 3)}/${y}:${t.toISOString().slice(11, 19)} +0000]`,
    `${iso(t)} ${clock(t)}`,
  ]),
  "military time": dated(({ h, min }) => [two(h) + min, `${h % 12 || 12}:${min} ${h < 12 ? "a.m." : "p.m."}`]),
  "nearest quarter hour": dated(({ t }) => [clock(t), clock(floored(later(floored(t, 1), 7.5), 15))]),
  "three-hour band": dated(({ t }) => [
    `${iso(t)} ${clock(t)}`,
    `${clock(floored(t, 180))}–${clock(later(floored(t, 180), 179))}`,
  ]),
  "two-hour band in words": dated(({ t, h }) => {
    const say = (hour: number) => `${hour % 12 || 12}${hour % 24 < 12 ? "am" : "pm"}`;
    return [clock(t), `${say(h - (h % 2))} to ${say(h - (h % 2) + 2)}`];
  }),
  "another time zone": dated(({ t }) => [`${iso(t)} ${clock(t)}`, `${iso(later(t, -300))} ${clock(later(t, -300))}`]),
  "minutes of a duration": dated(({ h, min }) => [`${h}:${min}`, 60 * h + Number(min)]),
};

export const TASKS = { ...TEXT, ...NUMBERS, ...DATES };

export function rowsOf(task: Task, seed: number, count = 24) {
  const draw = new Draw(seed);
  return Array.from({ length: count }, () => task(draw)).map((cells) => ({
    inputs: cells.slice(0, -1),
    output: cells.at(-1) ?? "",
  }));
}

/** As a person works: two examples, and then the first wrong row each time, up to five. */
export function teach(rows: readonly Example[]) {
  const examples = rows.slice(0, 2);
  for (;;) {
    const learned = learn(
      examples,
      rows.map(({ inputs }) => inputs),
    );
    const run = compile(learned.program);
    const wrong = rows.find(({ inputs, output }) => (run(inputs) ?? "") !== output);
    if (!wrong || examples.length === 5) return { ...learned, examples, wrong };
    examples.push(wrong);
  }
}
