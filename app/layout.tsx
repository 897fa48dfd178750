import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Header } from "@/components/shell/header";
import { HostNotice } from "@/components/shell/host";
import { Providers } from "@/components/shell/providers";
import { WorkerNotice } from "@/components/workers/worker-notice";
import "./globals.css";

export const metadata: Metadata = { title: "Sluice" };

// Nothing is rendered at build time, and nothing is written into the package at run time.
export const dynamic = "force-dynamic";

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" suppressHydrationWarning>
      <body className="flex h-dvh flex-col bg-canvas text-ink text-sm antialiased">
        <Providers>
          <Header />
          <HostNotice />
          <WorkerNotice />
          <main className="flex min-h-0 flex-1 flex-col">{children}</main>
        </Providers>
      </body>
    </html>
  );
}
