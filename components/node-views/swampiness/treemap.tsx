import { type HierarchyRectangularNode, hierarchy, treemap } from "d3-hierarchy";
import { type ReactNode, useMemo, useRef } from "react";
import { count } from "@/core/words";
import type { ClusterSummary, Patch } from "@/nodes/discover/measure-swampiness/report";
import { seriesColour } from "../../charts/colours";
import { useSize } from "../../ui/use-size";

/** A folder, or one of its patches. */
interface Branch {
  readonly name: string;
  readonly children: Map<string, Branch>;
  readonly patch?: Patch;
}
type Box = HierarchyRectangularNode<Branch>;

const COLOURED = 10;
const LABEL = { height: 15, leastWidth: 44 };

/** The clusters that cost the score most have colours of their own. */
export function colourOf(cluster: number | null): string {
  return cluster !== null && cluster <= COLOURED ? seriesColour(cluster - 1) : "var(--color-line-strong)";
}

interface TreemapProps {
  patches: readonly Patch[];
  clusters: readonly ClusterSummary[];
  chosen: number | undefined;
  onChoose(cluster: number): void;
}

/** A box for each folder, and in it a patch for each cluster. The list of clusters does the same from the keyboard. */
export function Treemap({ patches, clusters, chosen, onChoose }: TreemapProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const boxes = useMemo(() => layOut(patches, width, height), [patches, width, height]);

  return (
    <div
      ref={frame}
      role="img"
      aria-label="Where each cluster's files lie"
      className="relative m-2 min-w-0 flex-1 overflow-hidden"
    >
      {boxes.map((box, place) => {
        const { name, patch } = box.data;
        const style = { left: box.x0, top: box.y0, width: box.x1 - box.x0, height: box.y1 - box.y0 };
        if (!patch) {
          return (
            <div
              key={place}
              title={name}
              style={style}
              className="absolute truncate rounded-xs border bg-raised px-1 text-[11px] text-muted leading-[14px]"
            >
              {hasLabel(box) && name}
            </div>
          );
        }
        const { cluster, folder, files } = patch;
        const isChosen = cluster === chosen;
        const background = isChosen && cluster > COLOURED ? "var(--color-accent)" : colourOf(cluster);
        const topic = cluster === null ? "Other clusters" : clusters[cluster - 1]?.topic;
        return (
          <div
            key={place}
            aria-hidden
            data-cluster={cluster}
            title={`${topic}\n${count(files, "file")} in ${folder}`}
            style={{ ...style, background, opacity: chosen === undefined || isChosen ? 1 : 0.15 }}
            className="absolute cursor-pointer shadow-[inset_0_0_0_0.5px_var(--color-surface)]"
            onClick={() => cluster !== null && onChoose(cluster)}
          />
        );
      })}
    </div>
  );
}

function hasLabel({ x0, x1, y0, y1 }: Box): boolean {
  return x1 - x0 >= LABEL.leastWidth && y1 - y0 >= 2.5 * LABEL.height;
}

/** Parents come before their children, and so lie under them. */
function layOut(patches: readonly Patch[], width: number, height: number): Box[] {
  const root = hierarchy(treeOf(patches), ({ children }) => children.values())
    .sum(({ patch }) => patch?.files ?? 0)
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const margin = (box: Box): number => (box.depth > 0 && Math.min(box.x1 - box.x0, box.y1 - box.y0) > 12 ? 2 : 0);
  const layout = treemap<Branch>()
    .size([width, height])
    .paddingInner((box) =>
      box.children?.some(({ data }) => !data.patch) && (box.depth === 0 || hasLabel(box)) ? 2 : 0,
    )
    .paddingOuter(margin)
    .paddingTop((box) => (box.depth > 0 && hasLabel(box) ? LABEL.height : margin(box)));
  return layout(root).descendants().slice(1);
}

function treeOf(patches: readonly Patch[]): Branch {
  const root: Branch = { name: "", children: new Map() };
  for (const patch of patches) {
    let folder = root;
    for (const name of patch.folder === "." ? [] : patch.folder.split("/")) {
      const child = folder.children.get(name) ?? { name, children: new Map() };
      folder.children.set(name, child);
      folder = child;
    }
    // No folder's name has a slash in it.
    folder.children.set(`/${patch.cluster}`, { name: "", children: new Map(), patch });
  }
  return root;
}
