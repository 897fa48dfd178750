import type { Metadata } from "next";

export { Catalogue as default } from "@/components/catalogue/catalogue";

export const metadata: Metadata = { title: "Catalogue · Sluice" };
