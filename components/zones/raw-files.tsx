import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import { api } from "../api";
import { download } from "../download";
import { formatBytes } from "../format";
import { Ago } from "../ui/ago";
import { Button, buttonClass, IconButton } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { SearchInput } from "../ui/input";
import { Listing } from "../ui/listing";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { Card } from "../ui/page";
import { Pager, usePaging } from "../ui/pager";
import { ArrivalList } from "./arrivals";
import { LIVE } from "./lake";

type FileName = { readonly source: string; readonly name: string };

export function RawFiles({ source: only, isEmpty }: { source?: string; isEmpty: boolean }): ReactNode {
  const [containing, setContaining] = useState("");
  const [opened, open] = useState<FileName>();
  const paging = usePaging();
  const query = useQuery(
    api.zones.rawFiles.queryOptions(
      { source: only, containing, ...paging.page },
      { ...LIVE, placeholderData: keepPreviousData },
    ),
  );
  const actions = !isEmpty && (
    <>
      <SearchInput
        label="Find a file"
        value={containing}
        onSearch={(text) => {
          setContaining(text);
          paging.turnTo(0);
        }}
      />
      <Link href="/catalogue?source=raw" className={buttonClass()}>
        Search their contents
      </Link>
    </>
  );
  return (
    <Card title="Raw files" actions={actions} flush>
      <Loaded query={query}>
        {({ total, files }) =>
          total === 0 ? (
            <Empty>
              {isEmpty
                ? "Every version of every file that passes its checks is kept here, unchanged."
                : "No file matches."}
            </Empty>
          ) : (
            <>
              <Listing
                label="Raw files"
                columns={{ File: "", Source: "w-44", "Taken in": "w-40", Size: "w-24 text-right" }}
                actions="w-48"
              >
                {files.map(({ source, name, versions, latest }) => (
                  <tr key={`${source}/${name}`}>
                    <td title={name} className="truncate font-medium">
                      {name}
                    </td>
                    <td className="truncate">{source}</td>
                    <td className="truncate text-muted">
                      <Ago time={latest.takenAt} />
                    </td>
                    <td className="text-right text-muted">{formatBytes(latest.bytes)}</td>
                    <td>
                      <div className="flex justify-end gap-1">
                        <Button onClick={() => open({ source, name })}>{count(versions, "version")}</Button>
                        <IconButton
                          label="Download"
                          icon={Download}
                          onClick={() => download(`/api/landing/arrivals/${latest.arrival}/file`)}
                        />
                      </div>
                    </td>
                  </tr>
                ))}
              </Listing>
              <Pager total={total} paging={paging} />
            </>
          )
        }
      </Loaded>
      {opened && <Versions file={opened} onClose={() => open(undefined)} />}
    </Card>
  );
}

function Versions({ file, onClose }: { file: FileName; onClose(): void }): ReactNode {
  const paging = usePaging();
  const query = useQuery(
    api.zones.rawVersions.queryOptions({ ...file, ...paging.page }, { placeholderData: keepPreviousData }),
  );
  return (
    <Dialog title={`Versions of "${file.name}"`} wide onClose={onClose}>
      <Loaded query={query}>
        {({ total, arrivals }) => (
          <div className="-m-4">
            <ArrivalList label="Versions" arrivals={arrivals} />
            <Pager total={total} paging={paging} />
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
