import { useQuery } from "@tanstack/react-query";
import { CircleUser, LogOut } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { SIGN_OUT_PATH } from "@/core/people";
import { api } from "../api";
import { Button } from "../ui/button";
import { Menu, MenuItem } from "../ui/menu";

/** Who is signed in, and the way out. */
export function Account(): ReactNode {
  const { data } = useQuery(api.studio.info.queryOptions());
  const signOut = useRef<HTMLFormElement>(null);
  if (!data) return null;
  const trigger = (
    <Button variant="quiet" icon={CircleUser} aria-label={`Signed in as ${data.person}`}>
      <span className="max-w-40 truncate">{data.person}</span>
    </Button>
  );
  return (
    <form ref={signOut} method="post" action={SIGN_OUT_PATH} className="-ml-3 flex">
      <Menu trigger={trigger}>
        <MenuItem icon={LogOut} onSelect={() => signOut.current?.submit()}>
          Sign out
        </MenuItem>
      </Menu>
    </form>
  );
}
