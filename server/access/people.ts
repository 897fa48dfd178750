import { randomBytes } from "node:crypto";
import { UserError } from "@/core/errors";
import { personName, type Role } from "@/core/people";
import { folded } from "@/core/zones";
import { digestText } from "@/engine/digest";
import { audit } from "@/prisma/audit";
import { type Db, inserted } from "@/prisma/client";
import type { PersonModel } from "@/prisma/generated/models";

export interface ListedPerson {
  readonly name: string;
  readonly role: Role;
  readonly issuedAt: string;
  readonly revokedAt: string | null;
  readonly lastSeenAt: string | null;
}

/** The people of a workspace, as `person` manages them: in the studio, or with `sluice people`. */
export class People {
  private readonly db: Db;

  constructor(private readonly manager: { readonly db: Db; readonly person: string }) {
    this.db = manager.db;
  }

  async list(): Promise<ListedPerson[]> {
    return (await this.db.person.findMany({ orderBy: { key: "asc" } })).map((row) => ({
      name: row.name,
      role: row.role as Role,
      issuedAt: row.issuedAt.toISOString(),
      revokedAt: row.revokedAt?.toISOString() ?? null,
      lastSeenAt: row.lastSeenAt?.toISOString() ?? null,
    }));
  }

  /** Gives their token, which cannot be had again. */
  async add(given: string, role: Role): Promise<string> {
    const name = checkedName(given);
    const { token, ...issue } = newToken();
    if (!(await inserted(this.db.person.create({ data: { key: folded(name), name, role, ...issue } }))))
      throw new UserError(`There is someone called "${name}" already. Renew their token, or choose another name.`);
    await audit(this.manager, `added ${name} as ${role}`);
    return token;
  }

  /** Gives a fresh token, also to someone who was revoked. The old one ends, and its sessions with it. */
  async renew(name: string): Promise<string> {
    const { token, ...issue } = newToken();
    await this.change(await this.named(name), { ...issue, revokedAt: null }, "renewed the token of");
    return token;
  }

  async revoke(name: string): Promise<void> {
    const person = await this.named(name);
    if (!person.revokedAt) await this.change(person, { revokedAt: new Date() }, "revoked the token of");
  }

  async setRole(name: string, role: Role): Promise<void> {
    await this.change(await this.named(name), { role }, `gave the role ${role} to`);
  }

  private async named(name: string): Promise<PersonModel> {
    const person = await this.db.person.findUnique({ where: { key: folded(checkedName(name)) } });
    if (person) return person;
    throw new UserError(`There is nobody called "${name}" in this workspace.`);
  }

  private async change({ key, name }: PersonModel, data: Partial<PersonModel>, deed: string): Promise<void> {
    await this.db.person.updateMany({ where: { key }, data });
    await audit(this.manager, `${deed} ${name}`);
  }
}

function checkedName(given: string): string {
  const { data, error } = personName.safeParse(given);
  if (error) throw new UserError(`${error.issues[0]?.message}`);
  return data;
}

/** With 256 random bits there is nothing to guess, so a quick hash will do. */
function newToken(): { token: string; tokenHash: string; issuedAt: Date } {
  const token = `sluice_${randomBytes(32).toString("hex")}`;
  return { token, tokenHash: digestText(token), issuedAt: new Date() };
}
