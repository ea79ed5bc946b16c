import { obtain } from "../data/collections";

/** How many items `prepare` takes before it lets the browser handle a key. */
const SLICE = 500;

/** Finds the items whose words hold a text, in any letter case. */
export class TextFilter<T> {
  private readonly known = new Map<T, string>();

  constructor(private readonly wordsOf: (item: T) => string) {}

  apply(items: readonly T[], text = ""): readonly T[] {
    const wanted = text.trim().toLowerCase();
    return wanted === "" ? items : items.filter((item) => this.words(item).includes(wanted));
  }

  /** Works out the items' words in the background, so that the first key need not wait for them. */
  prepare(items: readonly T[], start = 0) {
    for (const item of items.slice(start, start + SLICE)) this.words(item);
    if (start + SLICE < items.length) setTimeout(() => this.prepare(items, start + SLICE));
  }

  private words(item: T): string {
    return obtain(this.known, item, () => this.wordsOf(item).toLowerCase());
  }
}
