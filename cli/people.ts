import { existsSync } from "node:fs";
import { openWorkspace } from "@/activities/open-workspace";
import { UserError } from "@/core/errors";
import type { Role } from "@/core/people";
import { currentPerson } from "@/engine/person";
import { People } from "@/server/access/people";
import { textTable } from "./text-table";
import { chosenWorkspace } from "./workspace";

interface Place {
  readonly workspace?: string;
}

/** A token made in the wrong folder would open nothing, so a workspace is made only where one was asked for. */
async function withPeople<T>(place: Place, use: (people: People) => Promise<T>, mayMake = false): Promise<T> {
  const workspace = await chosenWorkspace(place.workspace);
  if (!existsSync(workspace.databaseFile)) {
    if (!mayMake)
      throw new UserError(`There is no workspace at ${workspace.root}. Name the studio's with --workspace.`);
    console.error(`Making a new workspace at ${workspace.root}.`);
  }
  const db = await openWorkspace(workspace);
  return use(new People({ db, person: `${currentPerson()} (command line)` })).finally(() => db.$disconnect());
}

function printToken(name: string, token: string): void {
  console.error(`The token of ${name}, which is shown only this once:`);
  console.log(token);
}

export async function add(name: string, options: Place & { role: Role }): Promise<void> {
  const mayMake = options.workspace !== undefined;
  printToken(name, await withPeople(options, (people) => people.add(name, options.role), mayMake));
}

export async function renew(name: string, options: Place): Promise<void> {
  printToken(name, await withPeople(options, (people) => people.renew(name)));
}

export async function revoke(name: string, options: Place): Promise<void> {
  await withPeople(options, (people) => people.revoke(name));
  console.log(`Revoked the token of ${name}.`);
}

export async function setRole(name: string, role: Role, options: Place): Promise<void> {
  await withPeople(options, (people) => people.setRole(name, role));
  console.log(`The role of ${name} is now ${role}.`);
}

export async function list(options: Place & { json?: boolean }): Promise<void> {
  const all = await withPeople(options, (people) => people.list());
  const rows = all.map(({ name, role, issuedAt, revokedAt, lastSeenAt }) => [
    name,
    role,
    revokedAt ? `revoked ${day(revokedAt)}` : `issued ${day(issuedAt)}`,
    lastSeenAt ? day(lastSeenAt) : "never",
  ]);
  if (options.json) console.log(JSON.stringify(all, null, 2));
  else if (all.length === 0) console.error("Nobody has a token of their own in this workspace.");
  else console.log(textTable(["Name", "Role", "Token", "Last seen"], rows));
}

function day(time: string): string {
  return time.slice(0, 10);
}
