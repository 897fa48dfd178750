import type { Metadata } from "next";

export { Zones as default } from "@/components/zones/zones";

export const metadata: Metadata = { title: "Zones · Sluice" };
