import { randomBytes, timingSafeEqual } from "node:crypto";
import type { Role, Visitor } from "@/core/people";
import { digestText } from "@/engine/digest";
import { currentPerson } from "@/engine/person";
import type { Db } from "@/prisma/client";

const A_DAY = 24 * 3600;
const SESSION_SECONDS = 30 * A_DAY;
const LAUNCH_SESSION_SECONDS = 365 * A_DAY;
const SEEN_EVERY_MS = 60_000;

export interface Session {
  /** What the browser keeps in its cookie. */
  readonly secret: string;
  readonly seconds: number;
}

/** Says whose a token or a session is. Nothing is remembered between calls, so a revocation holds at once. */
export class Credentials {
  constructor(
    private readonly database: () => Promise<Db>,
    /** Makes an admin of whoever started the studio. A studio that serves a team has none. */
    private readonly launchToken?: string,
  ) {}

  async ofToken(token: string): Promise<Visitor | undefined> {
    return this.ownerOf(token) ?? this.holderOf(digestText(token));
  }

  async ofSession(secret: string): Promise<Visitor | undefined> {
    const owner = this.ownerOf(secret);
    if (owner) return owner;
    const session = await (await this.database()).session.findUnique({ where: { hash: digestText(secret) } });
    return session && Number(session.expiresAt) > Date.now() ? this.holderOf(session.tokenHash) : undefined;
  }

  /** The launch token is its own session: the owner must get in when the disk is full, to make room. */
  async startSession(token: string): Promise<Session> {
    if (this.ownerOf(token)) return { secret: token, seconds: LAUNCH_SESSION_SECONDS };
    const db = await this.database();
    const secret = randomBytes(32).toString("hex");
    const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
    await db.session.deleteMany({ where: { expiresAt: { lt: new Date() } } });
    await db.session.create({ data: { hash: digestText(secret), tokenHash: digestText(token), expiresAt } });
    return { secret, seconds: SESSION_SECONDS };
  }

  async endSession(secret: string): Promise<void> {
    await (await this.database()).session.deleteMany({ where: { hash: digestText(secret) } });
  }

  private ownerOf(given: string): Visitor | undefined {
    const { launchToken } = this;
    const isOwner =
      launchToken && timingSafeEqual(Buffer.from(digestText(given)), Buffer.from(digestText(launchToken)));
    return isOwner ? { person: currentPerson(), role: "admin" } : undefined;
  }

  private async holderOf(tokenHash: string): Promise<Visitor | undefined> {
    const db = await this.database();
    const person = await db.person.findUnique({ where: { tokenHash } });
    if (!person || person.revokedAt) return undefined;
    if (Date.now() - Number(person.lastSeenAt) > SEEN_EVERY_MS) {
      // Not being able to note it is no reason to turn someone away.
      await db.person.updateMany({ where: { tokenHash }, data: { lastSeenAt: new Date() } }).catch(() => undefined);
    }
    return { person: person.name, role: person.role as Role };
  }
}
