import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api";

/** Controls that the server would refuse a member, who sees `otherwise` in their place. */
export function ForAdmins({ otherwise, children }: { otherwise?: string; children: ReactNode }): ReactNode {
  const role = useQuery(api.studio.info.queryOptions()).data?.role;
  if (role === "admin") return children;
  return role && otherwise && <span className="text-muted text-xs">{otherwise}</span>;
}
