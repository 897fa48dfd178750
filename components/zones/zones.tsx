"use client";

import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAddress } from "../shell/use-address";
import { Button } from "../ui/button";
import { Loaded } from "../ui/loaded";
import { Page } from "../ui/page";
import { Segmented } from "../ui/segmented";
import { Arrivals } from "./arrivals";
import { type Lake, LISTS, useLake, type View, type Zone } from "./lake";
import { LakeMap } from "./map";
import { RawFiles } from "./raw-files";
import { Readers } from "./readers";
import { Sources } from "./sources";
import { TokenDialog } from "./token-dialog";
import { ZoneList } from "./zone-list";

export function Zones(): ReactNode {
  return (
    <Page title="Zones" lead="Where files arrive, what is made of them, and who reads it.">
      <Loaded query={useLake()}>
        {(lake) => (
          <>
            <LakeMap lake={lake} />
            <Lists lake={lake} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Lists({ lake }: { lake: Lake }): ReactNode {
  const { sources, zones, tokens } = lake;
  const [address, go] = useAddress();
  const [sharing, share] = useState<{ first?: Zone }>();
  const total = (field: "quarantined" | "versions"): number => sources.reduce((sum, source) => sum + source[field], 0);
  const options: { value: View; title: string; count?: number }[] = [
    { value: "landing", title: "Landing" },
    { value: "quarantine", title: "Quarantine", count: total("quarantined") },
    { value: "raw", title: "Raw" },
    { value: "zones", title: "Use-case zones", count: zones.length },
    { value: "readers", title: "Readers", count: tokens.filter(({ revokedAt }) => !revokedAt).length },
  ];
  const view = options.find(({ value }) => value === address.get("view"))?.value ?? "landing";
  const only = address.get("only") ?? undefined;
  const isShown = (name: string): boolean => (only ?? name) === name;
  return (
    <>
      <div id={LISTS} className="flex scroll-mt-4 items-center gap-2">
        <Segmented label="List" options={options} value={view} onPick={(picked) => go({ view: picked })} />
        {only && (
          <Button variant="quiet" icon={X} onClick={() => go({ view })}>
            Show all
          </Button>
        )}
      </div>
      <div key={`${view} ${only}`} className="flex flex-col gap-4">
        {view === "landing" && <Sources sources={sources.filter(({ name }) => isShown(name))} />}
        {view === "landing" && sources.length > 0 && <Arrivals source={only} />}
        {view === "quarantine" && <Arrivals source={only} quarantined />}
        {view === "raw" && <RawFiles source={only} isEmpty={total("versions") === 0} />}
        {view === "zones" && (
          <ZoneList zones={zones.filter(({ name }) => isShown(name))} onShare={(first) => share({ first })} />
        )}
        {view === "readers" && (
          <Readers tokens={tokens.filter(({ id }) => isShown(id))} zones={zones} onAdd={() => share({})} />
        )}
      </div>
      {sharing && <TokenDialog zones={zones} first={sharing.first} onClose={() => share(undefined)} />}
    </>
  );
}
