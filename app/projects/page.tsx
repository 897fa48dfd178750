import type { Metadata } from "next";

export { Projects as default } from "@/components/projects/projects";

export const metadata: Metadata = { title: "Projects · Sluice" };
