import { EDITING } from "./editing";
import { NAVIGATION } from "./navigation";
import { RUNNING } from "./running";
import { SUBNETWORKS } from "./subnetworks";

/** Everything that the editor can be told to do. The shortcuts, the command menu and the context menu all come from here. */
export const COMMANDS = { ...RUNNING, ...EDITING, ...SUBNETWORKS, ...NAVIGATION };

export type CommandId = keyof typeof COMMANDS;
