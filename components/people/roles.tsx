import { type ReactNode, useId } from "react";
import { ROLES, type Role } from "@/core/people";

export const ROLE_TITLES: Readonly<Record<Role, string>> = { admin: "Admin", member: "Member", monitor: "Monitoring" };

const MEANINGS: Readonly<Record<Role, string>> = {
  admin:
    "Does all that a member does, manages people, connections, webhooks, read tokens and the cache, and purges projects.",
  member: "Sees all the data, edits and runs every project, and answers questions.",
  monitor: "Opens only /api/health and /api/metrics.",
};

export function RoleChoice({ value, onPick }: { value: Role; onPick(role: Role): void }): ReactNode {
  const group = useId();
  return (
    <fieldset className="flex flex-col gap-2">
      <legend className="mb-1 font-medium text-muted text-xs">Role</legend>
      {ROLES.map((role) => (
        <label key={role} className="grid grid-cols-[auto_1fr] items-center gap-x-2">
          <input
            type="radio"
            name={group}
            className="accent-accent"
            checked={role === value}
            onChange={() => onPick(role)}
          />
          <span className="font-medium">{ROLE_TITLES[role]}</span>
          <span className="col-start-2 text-muted">{MEANINGS[role]}</span>
        </label>
      ))}
    </fieldset>
  );
}
