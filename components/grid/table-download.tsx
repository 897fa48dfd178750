import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { EXPORT_EXTENSIONS } from "@/core/export-formats";
import type { TableAddress } from "@/server/results/find";
import { Button } from "../ui/button";
import { DownloadMenu } from "../ui/download-menu";

/** A worksheet's rows, less one for the header. */
const MOST_SHEET_ROWS = 1_048_575;

interface TableDownloadProps {
  address: TableAddress;
  rows: number;
  withOrigin: boolean;
}

/** Downloads the whole table, whatever the grid is filtered to. */
export function TableDownload({ address: { result, ...table }, rows, withOrigin }: TableDownloadProps): ReactNode {
  function addressOf(format: string): string {
    const given = Object.entries({ ...table, format, withOrigin }).filter(([, value]) => value !== undefined);
    return `/api/results/${result}/download?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
  }
  return (
    <DownloadMenu
      trigger={<Button icon={Download}>Download</Button>}
      formats={EXPORT_EXTENSIONS}
      addressOf={addressOf}
      refusals={rows > MOST_SHEET_ROWS ? { xlsx: "too many rows" } : {}}
    />
  );
}
