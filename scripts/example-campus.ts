// Writes examples/campus: `npx tsx scripts/example-campus.ts`.
import { fileURLToPath } from "node:url";
import { CAMPUS_NODES, CAMPUS_NOTES } from "./example-campus-pipeline";
import { BUILDINGS, type Campus, DEPARTMENTS, inventCampus, type Member, SCHOOLS } from "./example-campus-world";
import { csvText, type ExampleRow, writeExample } from "./example-files";
import { Dice, NICKNAMES, slipped } from "./example-people";

type Warehouse = Record<string, readonly ExampleRow[]>;

const serials = (length: number): number[] => Array.from({ length }, (_, index) => index + 1);

function places({ rooms }: Campus, dice: Dice): Warehouse {
  return {
    schools: Object.entries(SCHOOLS).map(([school_code, school_name]) => ({ school_code, school_name })),
    departments: DEPARTMENTS.map(({ code, name, school }) => ({
      dept_code: code,
      department_name: name,
      school_code: school,
    })),
    buildings: BUILDINGS.map(({ code, name, street }) => ({ building_code: code, building_name: name, street })),
    rooms: rooms.map(({ id, building, use }) => ({
      room_id: id,
      building_code: building.code,
      use,
      area_m2: dice.between(9, 60),
    })),
  };
}

/** Three directories, each with its own column names and habits. Everyone is in at least one, and none has everyone. */
function directories({ members }: Campus, dice: Dice): Warehouse {
  const listings = members.map((member) => {
    const [isStaff, hasPhone] = [dice.chance(0.7), dice.chance(0.6)];
    return { ...member, isStaff, hasPhone, hasBadge: !(isStaff || hasPhone) || dice.chance(0.6) };
  });
  const staff = listings.filter(({ isStaff }) => isStaff);
  const inOrder = (listed: readonly Member[]): Member[] => listed.toSorted((a, b) => (a.family < b.family ? -1 : 1));
  return {
    hr_staff: staff.map(({ id, given, family, email, department, room, hasPhone }) => ({
      employee_id: id,
      full_name: `${family}, ${given}`,
      job_title: dice.pick(["Professor", "Lecturer", "Researcher", "Technician", "Administrator"]),
      dept_code: department.code,
      office: hasPhone && dice.chance(0.2) ? "" : room.id,
      email: dice.chance(0.3) ? "" : email,
    })),
    mail_accounts: staff.map(({ id, email }) => ({ employee_id: id, email, quota_gb: dice.pick([5, 20, 50]) })),
    phone_book: inOrder(listings.filter(({ hasPhone }) => hasPhone)).map(
      ({ given, family, email, phone, department, room }, serial) => ({
        entry: `PB${1001 + serial}`,
        listed_as: `${dice.pick(["", "", "Dr. ", "Prof "])}${given} ${family}`.toUpperCase(),
        unit: department.code.toLowerCase(),
        location: room.id,
        phone,
        email: dice.chance(0.4) ? "" : email,
      }),
    ),
    door_badges: listings
      .filter(({ hasBadge }) => hasBadge)
      .map(({ given, family, email, department, room, isStaff, hasPhone }, serial) => {
        const holder =
          isStaff && hasPhone ? `${NICKNAMES[given] ?? given} ${slipped(family, dice, 0.3)}` : `${given} ${family}`;
        return {
          badge: `B-${7001 + serial}`,
          holder: dice.chance(0.2) ? ` ${holder.replace(" ", "  ")}` : holder,
          org: department.code,
          door: room.id.toLowerCase(),
          email: holder === `${given} ${family}` && dice.chance(0.3) ? "n/a" : email,
        };
      }),
  };
}

/** Tables that have no bearing on the question, though some lead from departments to rooms too. */
function distractions({ rooms }: Campus, dice: Dice): Warehouse {
  const courses = DEPARTMENTS.flatMap(({ code, name }) =>
    ["Introduction to", "Methods in", "Topics in"].map((level, year) => ({
      course_code: `${code}${year + 1}10`,
      title: `${level} ${name}`,
      dept_code: code,
    })),
  );
  const teaching = rooms.filter(({ use }) => use === "Teaching");
  const days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"];
  return {
    courses,
    timetable: [...courses, ...courses].map(({ course_code }) => ({
      course_code,
      room_id: dice.pick(teaching).id,
      day: dice.pick(days),
      starts: `${dice.between(10, 16)}:00`,
    })),
    equipment: serials(80).map((serial) => ({
      asset_tag: `A${90_000 + serial}`,
      item: dice.pick(["Projector", "Printer", "Microscope", "Workstation", "Whiteboard"]),
      room_id: dice.pick(rooms).id,
      bought: dice.day(2015, 2024),
    })),
    grants: serials(30).map((serial) => ({
      grant_ref: `G/${300 + serial}`,
      dept_code: dice.pick(DEPARTMENTS).code,
      amount: 1000 * dice.between(20, 900),
      ends: dice.day(2025, 2028),
    })),
    parking_permits: serials(50).map((serial) => ({
      permit: `P${501 + serial}`,
      lot: dice.pick(["North", "South", "East"]),
      expires: dice.day(2025, 2026),
    })),
    cafe_sales: serials(40).map((serial) => ({
      receipt: serial,
      sold: dice.day(2024, 2024),
      dish: dice.pick(["Soup", "Salad", "Pasta", "Curry"]),
      portions: dice.between(10, 120),
    })),
  };
}

export function exampleCampus(seed = 1): { files: Record<string, string>; truth: readonly Member[] } {
  const dice = new Dice(seed);
  const campus = inventCampus(dice);
  const warehouse = { ...places(campus, dice), ...directories(campus, dice), ...distractions(campus, dice) };
  const files = Object.fromEntries(
    Object.entries(warehouse).map(([name, rows]) => [`warehouse/${name}.csv`, csvText(rows)]),
  );
  files["pipeline.json"] =
    `${JSON.stringify({ version: 1, name: "Campus", nodes: CAMPUS_NODES, notes: CAMPUS_NOTES }, null, 2)}\n`;
  return { files, truth: campus.members };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeExample("campus", exampleCampus().files);
