import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { EXPORT_EXTENSIONS, EXPORT_FORMATS } from "@/core/export-formats";
import type { TableAddress } from "@/server/results/find";
import { Button } from "../ui/button";
import { Menu, MenuItem } from "../ui/menu";

/** A worksheet's rows, less one for the header. */
const MOST_SHEET_ROWS = 1_048_575;

interface DownloadMenuProps {
  address: TableAddress;
  rows: number;
  withOrigin: boolean;
}

/** Downloads the whole table, whatever the grid is filtered to. */
export function DownloadMenu({ address: { result, ...table }, rows, withOrigin }: DownloadMenuProps): ReactNode {
  function download(format: string): void {
    const given = Object.entries({ ...table, format, withOrigin }).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
    Object.assign(document.createElement("a"), {
      href: `/api/results/${result}/download?${query}`,
      download: "",
    }).click();
  }
  return (
    <Menu trigger={<Button icon={Download}>Download</Button>}>
      {EXPORT_EXTENSIONS.map((format) => {
        const tooLong = format === "xlsx" && rows > MOST_SHEET_ROWS;
        return (
          <MenuItem key={format} disabled={tooLong} onSelect={() => download(format)}>
            {EXPORT_FORMATS[format].title}
            <span className="ml-auto pl-4 text-muted text-xs">{tooLong ? "too many rows" : `.${format}`}</span>
          </MenuItem>
        );
      })}
    </Menu>
  );
}
