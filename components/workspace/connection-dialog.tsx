import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import { type ChangeEvent, type ReactNode, useState } from "react";
import type { ListedConnection } from "@/core/connection";
import { api, client, queryClient } from "../api";
import { Button } from "../ui/button";
import { FormDialog, SHOWN_IN_PLACE } from "../ui/form-dialog";
import { FIELD, Input, Select } from "../ui/input";
import { Notice } from "../ui/notice";
import { Labelled } from "../ui/page";
import { connectionOf, type Draft, draftOf, KINDS } from "./connection-draft";

const ENCRYPTIONS = {
  "": "Encrypt and check, unless the server is on this machine",
  verify: "Encrypt, and check the certificate",
  unverified: "Encrypt, trusting any certificate",
  off: "None",
};

type Binding = (field: keyof Draft) => { value: string; onChange(event: ChangeEvent<{ value: string }>): void };

interface ConnectionDialogProps {
  /** Missing for a new connection. */
  saved?: ListedConnection;
  /** The names in use. */
  taken: string[];
  onClose(): void;
}

export function ConnectionDialog({ saved, taken, onClose }: ConnectionDialogProps): ReactNode {
  const [draft, setDraft] = useState(draftOf(saved));
  const [password, setPassword] = useState<string>();
  const test = useMutation({
    ...SHOWN_IN_PLACE,
    mutationFn: async () => client.connections.test.mutate({ connection: connectionOf(draft), password }),
  });
  const save = useMutation({
    ...SHOWN_IN_PLACE,
    async mutationFn() {
      const connection = connectionOf(draft);
      if (!saved && taken.includes(connection.name))
        throw new Error(`There is a connection "${connection.name}" already.`);
      await client.connections.save.mutate({ connection, password });
      await queryClient.invalidateQueries(api.connections.pathFilter());
    },
    onSuccess: onClose,
  });
  function forgetOutcomes(): void {
    test.reset();
    save.reset();
  }
  const bind: Binding = (field) => ({
    value: draft[field],
    onChange({ target }) {
      setDraft({ ...draft, [field]: target.value });
      forgetOutcomes();
    },
  });
  const tester = (
    <Button className="mr-auto" disabled={test.isPending} onClick={() => test.mutate()}>
      {test.isPending ? "Connecting…" : "Test"}
    </Button>
  );
  return (
    <FormDialog
      title={saved ? `Connection "${saved.name}"` : "New connection"}
      action="Save"
      mutation={save}
      extra={tester}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-3">
        <Labelled label="Name">
          <Input required readOnly={!!saved} placeholder="What pipelines call it" {...bind("name")} />
        </Labelled>
        <Labelled label="Kind">
          <Choices labels={KINDS} {...bind("kind")} />
        </Labelled>
        {draft.kind === "sqlite" ? (
          <Labelled label="File, in the studio's folder" className="col-span-2">
            <Input required placeholder="clean.sqlite" {...bind("file")} />
          </Labelled>
        ) : (
          <ServerFields bind={bind} usualPort={draft.kind === "postgres" ? 5432 : 3306}>
            <Labelled label="Password">
              <Input
                type="password"
                autoComplete="new-password"
                placeholder={
                  saved?.hasPassword && password === undefined ? "Kept, for the same server and user" : "None"
                }
                value={password ?? ""}
                onChange={({ target }) => {
                  setPassword(target.value);
                  forgetOutcomes();
                }}
              />
            </Labelled>
          </ServerFields>
        )}
      </div>
      {test.error && <Notice tone="bad">{test.error.message}</Notice>}
      <div role="status" className="empty:hidden">
        {test.data && <Notice tone="good">It works: {test.data}</Notice>}
      </div>
    </FormDialog>
  );
}

function ServerFields({
  bind,
  usualPort,
  children,
}: {
  bind: Binding;
  usualPort: number;
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <Labelled label="Host">
        <Input required placeholder="db.example.com" {...bind("host")} />
      </Labelled>
      <Labelled label="Port">
        <Input type="number" min={1} max={65_535} placeholder={String(usualPort)} {...bind("port")} />
      </Labelled>
      <Labelled label="Database" className="col-span-2">
        <Input required {...bind("database")} />
      </Labelled>
      <Labelled label="User">
        <Input required autoComplete="off" {...bind("user")} />
      </Labelled>
      {children}
      <Labelled label="Encryption" className="col-span-2">
        <Choices labels={ENCRYPTIONS} {...bind("tls")} />
      </Labelled>
      <Labelled label="Certificate authority, if the server's is not publicly trusted" className="col-span-2">
        <textarea
          rows={2}
          placeholder="-----BEGIN CERTIFICATE-----"
          className={clsx(FIELD, "py-1 font-mono text-xs")}
          {...bind("ca")}
        />
      </Labelled>
    </>
  );
}

function Choices({ labels, ...props }: ReturnType<Binding> & { labels: Record<string, string> }): ReactNode {
  return (
    <Select {...props}>
      {Object.entries(labels).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </Select>
  );
}
