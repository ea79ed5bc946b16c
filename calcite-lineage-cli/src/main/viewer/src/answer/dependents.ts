import { distinctPlaces } from "./lineage";
import type { End, Place } from "./lineage";

/** A view, routine, trigger or other statement that needs the start. */
export interface Dependent {
  readonly place: Place;
  /** Absent if it names the start itself; otherwise a dependent that it reads or calls. */
  readonly through?: string;
}

/**
 * What breaks if the start is dropped or renamed, as in `DependentFinder`: what names it, then what
 * reads a view or calls a routine that breaks.
 */
export function findDependents(start: readonly End[], maxDepth: number): Dependent[] {
  const dependents: Dependent[] = [];
  const listed = new Set<number>();
  const broken = new Set<End>();
  const add = (places: readonly Place[], through?: string) =>
    places.flatMap((place) => {
      if (listed.has(place.start)) return [];
      listed.add(place.start);
      dependents.push({ place, through });
      if (!place.defines || broken.has(place.defines)) return [];
      broken.add(place.defines);
      return place.defines;
    });
  let level = add(distinctPlaces(start.flatMap((end) => end.naming)));
  for (let depth = 1; depth < maxDepth && level.length > 0; depth++)
    level = level.flatMap((end) => add(end.naming, end.table));
  return dependents;
}
