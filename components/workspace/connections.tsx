import { useMutation, useQuery } from "@tanstack/react-query";
import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { describeConnection, type ListedConnection } from "@/core/connection";
import { api, queryClient } from "../api";
import { ForAdmins } from "../people/for-admins";
import { Button, IconButton } from "../ui/button";
import { FormDialog, SHOWN_IN_PLACE } from "../ui/form-dialog";
import { Listing } from "../ui/listing";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { Card } from "../ui/page";
import { ConnectionDialog } from "./connection-dialog";
import { KINDS } from "./connection-draft";

export function Connections(): ReactNode {
  const query = useQuery(api.connections.list.queryOptions());
  const [editing, setEditing] = useState<{ saved?: ListedConnection }>();
  const add = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      Add a connection
    </Button>
  );
  return (
    <Card title="Database connections" actions={<ForAdmins otherwise="Admins manage these">{add}</ForAdmins>} flush>
      <Loaded query={query}>
        {(connections) =>
          connections.length === 0 ? (
            <Empty>
              A pipeline names a connection, and never holds its password. Add one to read or write a database.
            </Empty>
          ) : (
            <Listing label="Connections" columns={{ Name: "w-1/5", Kind: "w-44", Where: "" }} actions="w-44">
              {connections.map((saved) => (
                <ConnectionRow key={saved.name} connection={saved} onEdit={() => setEditing({ saved })} />
              ))}
            </Listing>
          )
        }
      </Loaded>
      {editing && (
        <ConnectionDialog
          saved={editing.saved}
          taken={query.data?.map(({ name }) => name) ?? []}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Card>
  );
}

function ConnectionRow({ connection, onEdit }: { connection: ListedConnection; onEdit(): void }): ReactNode {
  const { name, kind } = connection;
  const [isAsking, setAsking] = useState(false);
  const test = useMutation(
    api.connections.test.mutationOptions({ onSuccess: (version) => void toast.success(`"${name}" works: ${version}`) }),
  );
  const remove = useMutation(
    api.connections.remove.mutationOptions({
      ...SHOWN_IN_PLACE,
      onSuccess: () => queryClient.invalidateQueries(api.connections.pathFilter()),
    }),
  );
  return (
    <tr>
      <td className="truncate font-medium">{name}</td>
      <td className="text-muted">{KINDS[kind]}</td>
      <td title={describeConnection(connection)} className="truncate">
        {describeConnection(connection)}
      </td>
      <td>
        <ForAdmins>
          <div className="flex justify-end gap-1">
            <Button disabled={test.isPending} onClick={() => test.mutate({ name })}>
              Test
            </Button>
            <IconButton label="Edit" icon={Pencil} onClick={onEdit} />
            <IconButton label="Remove" icon={Trash2} onClick={() => setAsking(true)} />
          </div>
        </ForAdmins>
        {isAsking && (
          <FormDialog
            title={`Remove "${name}"?`}
            action="Remove the connection"
            danger
            mutation={remove}
            onSubmit={() => remove.mutate({ name })}
            onClose={() => setAsking(false)}
          >
            Its password is forgotten, and the nodes that name it fail until it is added again. The database itself is
            not touched.
          </FormDialog>
        )}
      </td>
    </tr>
  );
}
