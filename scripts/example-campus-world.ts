import { type Dice, inventPeople, unaccented } from "./example-people";

const PEOPLE = 260;

export const BUILDINGS = [
  { code: "ALD", name: "Alder Hall", street: "12 College Road" },
  { code: "BRK", name: "Brook Laboratories", street: "3 Mill Lane" },
  { code: "CED", name: "Cedar House", street: "40 College Road" },
  { code: "DOV", name: "Dover Library", street: "1 Chapel Street" },
  { code: "ELM", name: "Elm Court", street: "77 Garden Avenue" },
] as const;

export const SCHOOLS = { SCI: "Natural Sciences", ENG: "Engineering", HUM: "Humanities", SOC: "Social Sciences" };

/** Each has most of its people in the first of its buildings. */
export const DEPARTMENTS = [
  { code: "BIOL", name: "Biology", school: "SCI", buildings: ["BRK", "ELM"] },
  { code: "CHEM", name: "Chemistry", school: "SCI", buildings: ["BRK", "ALD"] },
  { code: "PHYS", name: "Physics", school: "SCI", buildings: ["ALD", "BRK"] },
  { code: "MATH", name: "Mathematics", school: "SCI", buildings: ["ALD", "CED"] },
  { code: "COMP", name: "Computer Science", school: "ENG", buildings: ["CED", "ALD"] },
  { code: "MECH", name: "Mechanical Engineering", school: "ENG", buildings: ["ELM", "BRK"] },
  { code: "HIST", name: "History", school: "HUM", buildings: ["DOV", "CED"] },
  { code: "PHIL", name: "Philosophy", school: "HUM", buildings: ["DOV", "ELM"] },
  { code: "ECON", name: "Economics", school: "SOC", buildings: ["CED", "DOV"] },
  { code: "PSYC", name: "Psychology", school: "SOC", buildings: ["ELM", "DOV"] },
] as const;

export interface Room {
  readonly id: string;
  readonly building: (typeof BUILDINGS)[number];
  readonly use: "Office" | "Teaching";
}

export interface Member {
  readonly id: string;
  readonly given: string;
  readonly family: string;
  readonly email: string;
  readonly phone: string;
  readonly department: (typeof DEPARTMENTS)[number];
  readonly room: Room;
}

/** The campus as it really is. No table of the warehouse has all of this. */
export interface Campus {
  readonly rooms: readonly Room[];
  readonly members: readonly Member[];
}

export function inventCampus(dice: Dice): Campus {
  const rooms = BUILDINGS.flatMap((building) =>
    Array.from({ length: 30 }, (_, place): Room => {
      const number = 100 * (1 + Math.floor(place / 10)) + 1 + (place % 10);
      return { id: `${building.code}-${number}`, building, use: place < 4 ? "Teaching" : "Office" };
    }),
  );
  const names = new Map(inventPeople(dice, PEOPLE).map(({ given, family }) => [given + family, { given, family }]));
  const members = [...names.values()].map(({ given, family }, serial) => {
    const department = dice.pick(DEPARTMENTS);
    const code = department.buildings[dice.chance(0.7) ? 0 : 1];
    return {
      id: `E${40_000 + 13 * serial}`,
      given,
      family,
      email: `${unaccented(`${given}.${family}`).toLowerCase().replace("'", "")}@campus.example`,
      phone: `x${2000 + ((serial * 37) % 1000)}`,
      department,
      room: dice.pick(rooms.filter(({ building, use }) => building.code === code && use === "Office")),
    };
  });
  return { rooms, members };
}
