import { useEffect } from "react";

const FIELDS = "input:not([type=checkbox]), textarea, select, [contenteditable], [role=menu]";

/**
 * Has a key press the button that names it in `aria-keyshortcuts`, so that keys and buttons cannot disagree.
 * While a dialog is open, only its own buttons count.
 */
export function useShortcuts(): void {
  useEffect(() => {
    window.addEventListener("keydown", press);
    return () => window.removeEventListener("keydown", press);
  }, []);
}

function press(event: KeyboardEvent): void {
  const target = event.target instanceof Element ? event.target : document.body;
  if (event.defaultPrevented || event.altKey || target.closest(FIELDS)) return;
  if (event.key === "Enter" && target.closest("button, a, input")) return;
  // A key that is held down must not answer questions that nobody has seen.
  if (event.repeat && !event.key.startsWith("Arrow")) return;
  const name = `${event.ctrlKey || event.metaKey ? "control+" : ""}${event.key.toLowerCase()}`;
  const scope = document.querySelector("[role=dialog]") ?? document;
  const button = [...scope.querySelectorAll<HTMLElement>("[aria-keyshortcuts]")].find((candidate) =>
    candidate.getAttribute("aria-keyshortcuts")?.toLowerCase().split(" ").includes(name),
  );
  if (!button) return;
  event.preventDefault();
  button.click();
}
