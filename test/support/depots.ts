const TOWNS = ["Leeds", "York", "São Paulo", "New Haven", "Haven Point", "New Quay"];

const times = <T>(length: number, make: (n: number) => T) => Array.from({ length }, (_, n) => make(n));
const depotCode = (n: number) => `DP-${"KQXZVW"[n % 6]}${10 + (n % 6)}`;
const plate = (n: number) => `VX${(n % 12) * 7 + 10}KLM`;

/** A haulier's tables: trips refer to vans, and vans to depots under a name that says nothing. */
export const HAULIER = {
  depots: times(6, (n) => ({ code: depotCode(n), town: TOWNS[n], opened: 1990 + 3 * n })),
  vans: times(12, (n) => ({ plate: plate(n), home: depotCode(n), payload: 800.5 + 35 * n })),
  trips: times(40, (n) => ({ trip: `T${100 + n}`, plate: plate(n), miles: 3.5 * ((n * 7) % 23) })),
  staff: times(5, (n) => ({
    surname: ["Okoro", "Lindt", "Mehta", "Brandt", "McAdam"][n],
    zipCode: `LS${n + 1} 4AB`,
    reach: `p${n}@haul.example`,
  })),
  temps: times(3, (n) => ({
    last_name: ["Ferro", "Nakai", "Quist"][n],
    postcode: `YO${n + 1} 7DD`,
    "e-mail": `t${n}@agency.example`,
  })),
};

export function asCsv(rows: readonly object[]) {
  return `${[Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(",")).join("\n")}\n`;
}
