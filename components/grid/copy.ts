import { toast } from "sonner";
import { messageOf } from "@/core/errors";
import type { TableView } from "@/core/table-view";
import { count } from "@/core/words";
import type { TableAddress } from "@/server/results/find";
import { client } from "../api";
import { copyText } from "../clipboard";
import type { Rectangle } from "./selection";

/** The cells come from the server, since the grid holds only those in view, and cuts long ones. */
export async function copyCells(address: TableAddress, view: TableView, rectangle: Rectangle): Promise<void> {
  const cells = rectangle.limit * (rectangle.endColumn - rectangle.firstColumn);
  const input = { ...address, view, ...rectangle };
  try {
    const text =
      cells === 1
        ? (await client.results.page.query(input)).rows[0]?.cells[0]
        : await client.results.clipboard.query(input);
    if (await copyText(text ?? "")) toast(`Copied ${count(cells, "cell")}.`, { id: "copied" });
  } catch (error) {
    toast.error(messageOf(error));
  }
}
