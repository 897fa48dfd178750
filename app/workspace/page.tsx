import type { Metadata } from "next";

export { Workspace as default } from "@/components/workspace/workspace";

export const metadata: Metadata = { title: "Workspace · Sluice" };
