import type { Metadata } from "next";

export { People as default } from "@/components/people/people";

export const metadata: Metadata = { title: "People · Sluice" };
