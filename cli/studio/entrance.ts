import { personName } from "@/core/people";
import { currentPerson } from "@/engine/person";
import { workspaceSecret } from "@/engine/secrets";
import { type StudioConfig, studioOrigin } from "@/engine/studio-config";
import { Workspace } from "@/engine/workspace";
import { connect } from "@/prisma/client";
import { People } from "@/server/access/people";

/** The address to print. For a team it has a token only the first time, when whoever started the studio becomes its admin. */
export async function entrance(config: StudioConfig): Promise<string> {
  const workspace = new Workspace(config.workspace);
  const token = config.team ? await firstAdminToken(workspace) : await workspaceSecret(workspace, "token");
  return `${studioOrigin(config)}/${token ? `?token=${token}` : ""}`;
}

async function firstAdminToken({ databaseFile }: Workspace): Promise<string | undefined> {
  const db = connect(databaseFile);
  try {
    const person = personName.safeParse(currentPerson()).data ?? "admin";
    const people = new People({ db, person });
    const known = await people.list();
    if (known.length === 0) {
      console.error(`You are its first admin, "${person}". Keep the token in the address: it is shown only this once.`);
      return await people.add(person, "admin");
    }
    if (!known.some(({ role, revokedAt }) => role === "admin" && !revokedAt))
      console.error("This studio has no admin. Add one with `sluice people add NAME --role admin`.");
    return undefined;
  } finally {
    await db.$disconnect();
  }
}
