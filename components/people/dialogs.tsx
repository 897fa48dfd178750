import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { personName, type Role } from "@/core/people";
import { api, type Outputs, queryClient } from "../api";
import { FormDialog, SHOWN_IN_PLACE } from "../ui/form-dialog";
import { Input } from "../ui/input";
import { Labelled } from "../ui/page";
import { TokenShownOnce } from "../ui/token-shown-once";
import { RoleChoice } from "./roles";

export type Person = Outputs["people"]["list"][number];

interface Props {
  person: Person;
  onClose(): void;
}

const REFRESHING = {
  ...SHOWN_IN_PLACE,
  onSuccess: (): Promise<void> => queryClient.invalidateQueries(api.people.pathFilter()),
};

export function AddDialog({ onClose }: Pick<Props, "onClose">): ReactNode {
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("member");
  const add = useMutation(api.people.add.mutationOptions(REFRESHING));
  const fault = name.trim() && personName.safeParse(name).error?.issues[0]?.message;
  if (add.data) return <NewToken name={name} role={role} token={add.data.token} onClose={onClose} />;
  return (
    <FormDialog
      title="Add a person"
      action="Make their token"
      mutation={{ isPending: add.isPending, error: fault ? { message: fault } : add.error }}
      onSubmit={() => fault || add.mutate({ name, role })}
      onClose={onClose}
    >
      <Labelled label="Name, as it goes on their decisions">
        <Input required pattern=".*\S.*" value={name} onChange={({ target }) => setName(target.value)} />
      </Labelled>
      <RoleChoice value={role} onPick={setRole} />
    </FormDialog>
  );
}

export function RenewDialog({ person: { name, role, revokedAt }, onClose }: Props): ReactNode {
  const renew = useMutation(api.people.renew.mutationOptions(REFRESHING));
  if (renew.data) return <NewToken name={name} role={role} token={renew.data.token} onClose={onClose} />;
  return (
    <FormDialog
      title={`Give ${name} a fresh token?`}
      action="Make the token"
      mutation={renew}
      onSubmit={() => renew.mutate({ name })}
      onClose={onClose}
    >
      {revokedAt
        ? "It lets them in again. The token that was revoked stays so."
        : "Their present token ends at once, and they are signed out everywhere."}
    </FormDialog>
  );
}

export function RevokeDialog({ person: { name }, onClose }: Props): ReactNode {
  const revoke = useMutation(api.people.revoke.mutationOptions(REFRESHING));
  return (
    <FormDialog
      title={`Revoke the token of ${name}?`}
      action="Revoke the token"
      danger
      mutation={revoke}
      onSubmit={() => revoke.mutate({ name }, { onSuccess: onClose })}
      onClose={onClose}
    >
      They are signed out everywhere, and what they are downloading is broken off. Their decisions and edits stay, under
      their name.
    </FormDialog>
  );
}

export function RoleDialog({ person, onClose }: Props): ReactNode {
  const [role, setRole] = useState(person.role);
  const save = useMutation(api.people.setRole.mutationOptions(REFRESHING));
  return (
    <FormDialog
      title={`The role of ${person.name}`}
      action="Change the role"
      mutation={save}
      onSubmit={() => save.mutate({ name: person.name, role }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <RoleChoice value={role} onPick={setRole} />
    </FormDialog>
  );
}

function NewToken({
  name,
  role,
  token,
  onClose,
}: {
  name: string;
  role: Role;
  token: string;
  onClose(): void;
}): ReactNode {
  const { origin } = window.location;
  return (
    <TokenShownOnce title={`The token of ${name}`} token={token} onClose={onClose}>
      <p className="text-muted">
        {role === "monitor"
          ? `Send it as a bearer token to ${origin}/api/health or /api/metrics.`
          : `Pass it on in private. They sign in with it at ${origin}, and should keep it as they would a password.`}
      </p>
    </TokenShownOnce>
  );
}
