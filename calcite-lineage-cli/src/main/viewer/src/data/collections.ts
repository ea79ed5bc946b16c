/** The item at a position that the page's data refers to. */
export function at<T>(items: readonly T[], position: number): T {
  const item = items[position];
  if (item === undefined) throw new RangeError(`nothing at position ${position}`);
  return item;
}

/** A map's value, which is made on first use. */
export function obtain<K, V>(map: Map<K, V>, key: K, make: () => NoInfer<V>): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

export function append<K, V>(map: Map<K, V[]>, key: K, value: V) {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

/** Names for the address: they outlast a new analysis better than positions. Repeats get `~2`. */
export class Keys<T> {
  private readonly items = new Map<string, T>();
  private readonly keys = new Map<T, string>();

  constructor(items: readonly T[], nameOf: (item: T) => string) {
    for (const [name, namesakes] of groupBy(items, nameOf)) {
      namesakes.forEach((item, i) => {
        const key = i === 0 ? name : `${name}~${i + 1}`;
        this.items.set(key, item);
        this.keys.set(item, key);
      });
    }
  }

  find(key: string): T | undefined {
    return this.items.get(key);
  }

  of(item: T): string {
    return this.keys.get(item) ?? "";
  }
}
