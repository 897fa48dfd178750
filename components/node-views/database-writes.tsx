import { useMutation, useQuery } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { api, type Outputs } from "../api";
import { formatTime } from "../format";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { FormDialog, SHOWN_IN_PLACE } from "../ui/form-dialog";
import { Listing } from "../ui/listing";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { Scroller } from "../ui/scroller";
import { useFirst } from "../ui/use-first";
import { refresh, type TabProps } from "./view";

type Write = Outputs["deliveries"]["writes"][number];
type Writer = { projectId: string; node: string };

const COLUMNS = { Written: "w-48", Table: "", How: "w-24", Inserted: "w-24", Updated: "w-24", Deleted: "w-24" };

/** What a `write-database` node has done. Each table's latest write can be undone. */
export function DatabaseWrites({ projectId, identity, result }: TabProps): ReactNode {
  // Each new result starts it afresh, which fetches the list again.
  return <Writes key={result} projectId={projectId} node={identity} />;
}

function Writes(writer: Writer): ReactNode {
  const query = useQuery(api.deliveries.writes.queryOptions(writer));
  const [shown, more] = useFirst(query.data ?? [], 100);
  const [undoing, setUndoing] = useState<Write>();
  const isLatest = (write: Write): boolean =>
    write ===
    shown.find(({ connection, table, undone }) => !undone && connection === write.connection && table === write.table);
  const row = (write: Write): ReactNode => (
    <tr key={write.stamp}>
      <td>{formatTime(write.at)}</td>
      <td className="truncate">
        {write.table} <span className="text-muted">in {write.connection}</span>
      </td>
      <td>{write.created ? "create" : write.mode}</td>
      <td>{write.inserted.toLocaleString("en-US")}</td>
      <td>{write.updated.toLocaleString("en-US")}</td>
      <td>{write.deleted.toLocaleString("en-US")}</td>
      <td className="py-1! text-right">
        {write.undone && <Badge>Undone</Badge>}
        {isLatest(write) && (
          <Button icon={Undo2} onClick={() => setUndoing(write)}>
            Undo
          </Button>
        )}
      </td>
    </tr>
  );
  return (
    <Loaded query={query}>
      {(writes) =>
        writes.length === 0 ? (
          <Empty>This node has not had to change any table.</Empty>
        ) : (
          <Scroller>
            <Listing label="Writes" columns={COLUMNS} actions="w-28">
              {shown.map(row)}
            </Listing>
            {more}
            {undoing && <UndoDialog {...writer} write={undoing} onClose={() => setUndoing(undefined)} />}
          </Scroller>
        )
      }
    </Loaded>
  );
}

function UndoDialog({ write, onClose, ...writer }: Writer & { write: Write; onClose(): void }): ReactNode {
  const undo = useMutation(
    api.deliveries.undoWrite.mutationOptions({
      onSuccess({ exact }) {
        if (!exact) toast.warning(`The rows are back, but the triggers of "${write.table}" altered some of them.`);
        onClose();
      },
      ...SHOWN_IN_PLACE,
      onSettled: refresh,
    }),
  );
  return (
    <FormDialog
      title={`Undo the write to "${write.table}"?`}
      action="Undo the write"
      danger
      mutation={undo}
      onSubmit={() => undo.mutate({ ...writer, stamp: write.stamp })}
      onClose={onClose}
    >
      <p>
        {write.created
          ? "The write made this table, so it will be removed."
          : "The table will be as it was before the write."}{" "}
        If it has changed since, nothing is done. The node's next run writes again.
      </p>
    </FormDialog>
  );
}
