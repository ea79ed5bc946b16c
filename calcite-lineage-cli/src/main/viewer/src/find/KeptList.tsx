import type { ComponentProps } from "react";
import { List } from "../widgets/details";

const FIRST_SIZE = 30;
const sizes = new Map<string, number>();

/** A list that comes back as long as it had grown, whenever it has the same `id`. */
export function KeptList<T>({ id, ...list }: { id: string } & ComponentProps<typeof List<T>>) {
  return (
    <List
      key={id}
      {...list}
      size={sizes.get(id) ?? list.size ?? FIRST_SIZE}
      onGrow={(size) => sizes.set(id, size)}
    />
  );
}
