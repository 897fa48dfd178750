"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { ThemeProvider, useTheme } from "next-themes";
import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { Toaster } from "sonner";
import { queryClient } from "../api";

const TOAST_LOOK = {
  fontFamily: "inherit",
  "--normal-bg": "var(--color-surface)",
  "--normal-border": "var(--color-line-strong)",
  "--normal-text": "var(--color-ink)",
};

export function Providers({ children }: { children: ReactNode }): ReactNode {
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange>
      <QueryClientProvider client={queryClient}>
        <Tooltip.Provider delayDuration={400}>{children}</Tooltip.Provider>
        <Toasts />
      </QueryClientProvider>
    </ThemeProvider>
  );
}

function Toasts(): ReactNode {
  return (
    <Toaster
      theme={useTheme().resolvedTheme === "dark" ? "dark" : "light"}
      position="bottom-right"
      style={TOAST_LOOK}
      closeButton
    />
  );
}
