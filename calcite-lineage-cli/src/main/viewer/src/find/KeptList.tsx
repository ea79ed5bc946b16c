import { useReducer } from "react";
import type { ComponentProps } from "react";
import { SizedList } from "../widgets/details";
import type { List } from "../widgets/details";

const sizes = new Map<string, number>();

/** A list that comes back as long as it had grown, whenever it has the same `id`. */
export function KeptList<T>({
  id,
  size = 30,
  ...list
}: { id: string } & ComponentProps<typeof List<T>>) {
  const [, redraw] = useReducer((times: number) => times + 1, 0);
  const grow = (shown: number) => {
    sizes.set(id, shown);
    redraw();
  };
  return <SizedList {...list} shown={sizes.get(id) ?? size} grow={grow} />;
}
