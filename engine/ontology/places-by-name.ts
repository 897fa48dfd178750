import { posix } from "node:path";
import { UserError } from "@/core/errors";

/** An ontology knows a file or a zone by its name alone, so two places of one name would come back as one. */
export class PlacesByName {
  private readonly places = new Map<string, string>();

  claim(name: string, place: string): void {
    const known = this.places.get(name.toLowerCase()) ?? place;
    if (posix.normalize(known) !== posix.normalize(place)) {
      throw new UserError(`In an ontology, "${name}" would stand for both "${known}" and "${place}". Rename one.`);
    }
    this.places.set(name.toLowerCase(), place);
  }
}

export function zonePlace(name: string): string {
  return `the zone ${name.toLowerCase()}`;
}
