import type { ReactNode } from "react";
import { EXPORT_FORMATS } from "@/core/export-formats";
import { download } from "../download";
import { Menu, MenuItem } from "./menu";

type Format = keyof typeof EXPORT_FORMATS;

interface DownloadMenuProps {
  trigger: ReactNode;
  formats: readonly Format[];
  addressOf(format: Format): string;
  /** Why a format cannot be had. */
  refusals?: Partial<Record<Format, string>>;
}

export function DownloadMenu({ trigger, formats, addressOf, refusals = {} }: DownloadMenuProps): ReactNode {
  return (
    <Menu trigger={trigger}>
      {formats.map((format) => (
        <MenuItem key={format} disabled={format in refusals} onSelect={() => download(addressOf(format))}>
          {EXPORT_FORMATS[format].title}
          <span className="ml-auto pl-4 text-muted text-xs">{refusals[format] ?? `.${format}`}</span>
        </MenuItem>
      ))}
    </Menu>
  );
}
