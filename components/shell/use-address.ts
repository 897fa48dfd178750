import { useSearchParams } from "next/navigation";

/** State that lives in the page's address, so that it can be linked to. Setting it replaces all of it. */
export function useAddress(): [Pick<URLSearchParams, "get">, (values: Record<string, string | number>) => void] {
  return [
    useSearchParams(),
    (values) => {
      const query = new URLSearchParams(Object.entries(values).map(([name, value]) => [name, String(value)]));
      window.history.pushState(null, "", `?${query}`);
    },
  ];
}
