import { BookmarkPlus, CornerLeftUp, FolderOpen, Group, Ungroup } from "lucide-react";
import { collapse, expand } from "@/core/edits/subnetworks";
import { roomToExpand } from "../../canvas/layout";
import { keepForReuse, selectedNode, selectedNodes } from "../actions";
import type { Command } from "./command";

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
  open: {
    title: "Open the subnetwork",
    icon: FolderOpen,
    keys: ["O"],
    action: ({ editor }) => {
      const node = selectedNode(editor.state);
      return node?.body && (() => editor.open([...editor.state.scope, node.id]));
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
