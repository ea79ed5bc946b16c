/** A test for a filter's text, in any letter case. Each item's words are worked out only once. */
export function textFilter<T extends object>(wordsOf: (item: T) => string) {
  const known = new Map<T, string>();
  return (items: readonly T[], text = ""): readonly T[] => {
    const wanted = text.trim().toLowerCase();
    if (wanted === "") return items;
    return items.filter((item) => {
      let words = known.get(item);
      if (words === undefined) known.set(item, (words = wordsOf(item).toLowerCase()));
      return words.includes(wanted);
    });
  };
}
