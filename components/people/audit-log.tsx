import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api";
import { Ago } from "../ui/ago";
import { Listing } from "../ui/listing";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { Card } from "../ui/page";
import { Pager, usePaging } from "../ui/pager";

export function AuditLog(): ReactNode {
  const paging = usePaging();
  const query = useQuery(
    api.people.audit.queryOptions(paging.page, { refetchInterval: 5000, placeholderData: keepPreviousData }),
  );
  return (
    <Card title="Audit log" flush>
      <Loaded query={query}>
        {({ total, entries }) =>
          total === 0 ? (
            <Empty>
              Who deleted something, took a decision back or changed a setting will show here. Edits, runs and decisions
              carry their names with them.
            </Empty>
          ) : (
            <>
              <Listing label="Audit log" columns={{ When: "w-48", What: "" }}>
                {entries.map(({ id, at, person, deed }) => (
                  <tr key={id}>
                    <td className="truncate text-muted">
                      <Ago time={at} />
                    </td>
                    <td className="wrap-anywhere">
                      <span className="font-medium">{person}</span> {deed}.
                    </td>
                  </tr>
                ))}
              </Listing>
              <Pager total={total} paging={paging} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
