import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { api, queryClient } from "../api";
import { formatBytes } from "../format";
import { ForAdmins } from "../people/for-admins";
import { Button } from "../ui/button";
import { FormDialog } from "../ui/form-dialog";
import { Input } from "../ui/input";
import { Loaded } from "../ui/loaded";
import { Meter } from "../ui/meter";
import { Card, Labelled } from "../ui/page";

const GIGABYTE = 1e9;

function refresh(): Promise<void> {
  return queryClient.invalidateQueries(api.cache.pathFilter());
}

export function Cache(): ReactNode {
  const query = useQuery(api.cache.usage.queryOptions());
  return (
    <Card
      title="Cache"
      actions={
        <ForAdmins otherwise="Admins manage it">
          <CleanUp />
        </ForAdmins>
      }
    >
      <Loaded query={query}>
        {({ bytes, limitBytes }) => (
          <div className="flex items-start gap-8">
            <div className="flex flex-1 flex-col gap-2">
              <p>
                <span className="font-semibold text-base">{formatBytes(bytes)}</span> of {formatBytes(limitBytes)}
              </p>
              <Meter label="Cache in use" share={bytes / Math.max(limitBytes, 1)} />
              <p className="text-muted">
                Past the limit, the results used longest ago are removed, and are made again when needed. What a
                decision, a kept export or an open run needs always stays.
              </p>
            </div>
            <ForAdmins>
              <Limit key={limitBytes} limitBytes={limitBytes} />
            </ForAdmins>
          </div>
        )}
      </Loaded>
    </Card>
  );
}

function Limit({ limitBytes }: { limitBytes: number }): ReactNode {
  const [gigabytes, setGigabytes] = useState(String(limitBytes / GIGABYTE));
  const save = useMutation(api.cache.setLimit.mutationOptions({ onSuccess: refresh }));
  const wanted = Math.round(Number(gigabytes) * GIGABYTE);
  return (
    <form
      className="flex items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ limitBytes: wanted });
      }}
    >
      <Labelled label="Limit in GB">
        <Input
          type="number"
          required
          min={0}
          max={1e6}
          step="any"
          className="w-24"
          value={gigabytes}
          onChange={({ target }) => setGigabytes(target.value)}
        />
      </Labelled>
      <Button type="submit" disabled={wanted === limitBytes}>
        Set the limit
      </Button>
    </form>
  );
}

function CleanUp(): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const cleanUp = useMutation(
    api.cache.cleanUp.mutationOptions({
      onSuccess({ freedBytes }) {
        setAsking(false);
        toast(freedBytes > 0 ? `Freed ${formatBytes(freedBytes)}.` : "There was nothing to remove.");
        return refresh();
      },
    }),
  );
  return (
    <>
      <Button disabled={cleanUp.isPending} onClick={() => cleanUp.mutate({})}>
        Clean up now
      </Button>
      <Button onClick={() => setAsking(true)}>Empty…</Button>
      {isAsking && (
        <FormDialog
          title="Empty the cache?"
          action="Empty the cache"
          danger
          mutation={{ isPending: cleanUp.isPending, error: null }}
          onSubmit={() => cleanUp.mutate({ everything: true })}
          onClose={() => setAsking(false)}
        >
          Nodes will run again, and earlier runs can no longer be compared row by row or signed off in full. Decisions,
          entity ids, uploads and written files stay.
        </FormDialog>
      )}
    </>
  );
}
