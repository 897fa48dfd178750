import { FastForward, Pin, PinOff, Play, RefreshCw, RotateCcw, Square, ToggleLeft } from "lucide-react";
import { pin, setBypass } from "@/core/edits/nodes";
import { portsOf } from "@/core/flatten";
import { catalog } from "@/nodes/specs";
import { selectedNode, selectedNodes } from "../actions";
import { openRunsOf, outlineOf } from "../outline";
import type { Session } from "../session";
import { pathOf } from "../state";
import type { Command } from "./command";

export const RUNNING = {
  run: {
    title: "Run all",
    icon: Play,
    keys: ["Mod+Enter"],
    inFields: true,
    action: ({ editor, runner }) => editor.pipeline.nodes.length > 0 && (() => runner.runAll()),
  },
  runUpTo: {
    title: "Run up to here",
    icon: FastForward,
    keys: ["R"],
    action: (session) => runSelection(session, false),
  },
  force: {
    title: "Run again, ignoring the cache",
    icon: RefreshCw,
    keys: ["Shift+R"],
    action: (session) => runSelection(session, true),
  },
  rerun: {
    title: "Rerun failed nodes",
    icon: RotateCcw,
    action: ({ runner }) => runner.failed.length > 0 && (() => runner.runUpTo(runner.failed)),
  },
  cancel: {
    title: "Cancel the run",
    icon: Square,
    keys: ["Mod+."],
    inFields: true,
    action: ({ editor, runner }) => openRunsOf(editor.state).length > 0 && (() => runner.cancel()),
  },
  bypass: {
    title: "Bypass, or stop bypassing",
    icon: ToggleLeft,
    keys: ["B"],
    action: ({ editor }) => {
      const nodes = selectedNodes(editor.state).filter((node) => node.bypass || portsOf(node, catalog)?.inputs.length);
      const ids = nodes.map(({ id }) => id);
      return ids.length > 0 && (() => editor.edit((site) => setBypass(site, ids, !nodes.every((node) => node.bypass))));
    },
  },
  pin: {
    title: "Pin this result",
    icon: Pin,
    keys: ["P"],
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      if (!node || node.pinned || catalog.get(node.type)?.role === "sink") return undefined;
      const result = outlineOf(editor.state).steps[pathOf(editor.state, node.id)]?.result;
      return result?.questions === 0 && (() => editor.edit((site) => pin(site, node.id, result.digest)));
    },
  },
  unpin: {
    title: "Unpin",
    icon: PinOff,
    keys: ["P"],
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      return node?.pinned !== undefined && (() => editor.edit((site) => pin(site, node.id, undefined)));
    },
  },
} as const satisfies Record<string, Command>;

function runSelection({ editor, runner }: Session, force: boolean): (() => unknown) | false {
  const paths = selectedNodes(editor.state).flatMap((node) => (node.bypass ? [] : pathOf(editor.state, node.id)));
  return paths.length > 0 && (() => runner.runUpTo(paths, force));
}
