import { BookmarkPlus, CornerLeftUp, FolderOpen, Group, PackageOpen, SlidersHorizontal, Ungroup } from "lucide-react";
import { collapse, expand, tune, unpack } from "@/core/edits/subnetworks";
import { roomToExpand } from "../../canvas/layout";
import { keepForReuse, selectedNode, selectedNodes } from "../actions";
import { insideOf } from "../state";
import type { Command } from "./command";

const TUNER = "self-tune";

export const SUBNETWORKS = {
  collapse: {
    title: "Collapse into a subnetwork",
    icon: Group,
    keys: ["Mod+G"],
    action: ({ editor }) =>
      selectedNodes(editor.state).length > 0 && (() => editor.edit((site) => collapse(site, editor.state.selection))),
  },
  expand: {
    title: "Expand the subnetwork",
    icon: Ungroup,
    keys: ["Mod+Shift+G"],
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      return (
        node?.body && (() => editor.edit((site) => expand({ ...site, level: roomToExpand(site.level, node) }, node.id)))
      );
    },
  },
  unpack: {
    title: "Turn into a subnetwork",
    icon: PackageOpen,
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      return node && !node.body && insideOf(node) && (() => editor.edit((site) => unpack(site, node.id)));
    },
  },
  tune: {
    title: "Tune its settings",
    icon: SlidersHorizontal,
    action: ({ editor }) =>
      selectedNodes(editor.state).some(({ type }) => type !== TUNER) &&
      (() => editor.edit((site) => tune(site, editor.state.selection, TUNER))),
  },
  open: {
    title: "Open the subnetwork",
    icon: FolderOpen,
    keys: ["O"],
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      return node && insideOf(node) && (() => editor.open([...editor.state.scope, node.id]));
    },
  },
  leave: {
    title: "Leave the subnetwork",
    icon: CornerLeftUp,
    keys: ["U"],
    action: ({ editor }) => editor.state.scope.length > 0 && (() => editor.reveal(editor.state.scope.join("/"))),
  },
  reuse: {
    title: "Keep for other pipelines",
    icon: BookmarkPlus,
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      return node?.body && (() => keepForReuse(node));
    },
  },
} as const satisfies Record<string, Command>;
