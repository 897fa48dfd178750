import { unescape as unescapePath } from "node:querystring";
import { z } from "zod";
import { UserError } from "@/core/errors";
import { personName, ROLES } from "@/core/people";
import { folded } from "@/core/zones";
import { People } from "../access/people";
import { nothing, pageSize, time, wholeNumber } from "../schemas";
import type { Studio } from "../studio";
import { adminsOnly, rest, router } from "../trpc";

const role = z.enum(ROLES);
/** The REST adapter hands a path's parts over still percent-encoded. No name holds a `%` of its own. */
const named = z.object({ name: z.string().overwrite(unescapePath).pipe(personName) });
const shownOnce = z.object({ token: z.string() });
const managing = adminsOnly("manage people");

const person = z.object({
  name: z.string(),
  role,
  issuedAt: time,
  revokedAt: time.nullable(),
  lastSeenAt: time.nullable(),
});

const entry = z.object({ id: z.int(), at: time, person: z.string(), deed: z.string() });

export const people = router({
  list: rest("GET", "/people", "List the people who have or had a token")
    .output(z.array(person))
    .query(({ ctx }) => new People(ctx).list()),

  add: rest("POST", "/people", "Add someone; their token is shown this once")
    .use(managing)
    .input(named.extend({ role: role.default("member") }))
    .output(shownOnce)
    .mutation(async ({ ctx, input }) => ({ token: await new People(ctx).add(input.name, input.role) })),

  renew: rest("POST", "/people/{name}/token", "Give someone a fresh token in place of their old one")
    .use(managing)
    .input(named)
    .output(shownOnce)
    .mutation(async ({ ctx, input }) => ({ token: await new People(ctx).renew(someoneElse(ctx, input.name)) })),

  revoke: rest("DELETE", "/people/{name}/token", "Revoke someone's token, and end their sessions and downloads")
    .use(managing)
    .input(named)
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      await new People(ctx).revoke(someoneElse(ctx, input.name));
      return {};
    }),

  setRole: rest("PATCH", "/people/{name}", "Change someone's role")
    .use(managing)
    .input(named.extend({ role }))
    .output(nothing)
    .mutation(async ({ ctx, input }) => {
      await new People(ctx).setRole(someoneElse(ctx, input.name), input.role);
      return {};
    }),

  audit: rest("GET", "/audit", "List who did what leaves no record of its own, the latest first")
    .input(z.object({ offset: wholeNumber.default(0), limit: pageSize }))
    .output(z.object({ total: z.int(), entries: z.array(entry) }))
    .query(async ({ ctx: { db }, input }) => {
      const rows = await db.auditEntry.findMany({ orderBy: { id: "desc" }, skip: input.offset, take: input.limit });
      return { total: await db.auditEntry.count(), entries: rows.map((row) => ({ ...row, at: row.at.toISOString() })) };
    }),
});

/** So that no admin shuts themselves out, and one always remains. */
function someoneElse({ person }: Studio, name: string): string {
  if (folded(name) !== folded(person)) return name;
  throw new UserError("You cannot change your own token or role here. Ask another admin, or use `sluice people`.");
}
