import { useLayoutEffect, useRef } from "react";
import type { ReactNode, SyntheticEvent } from "react";

const scrollTops = new Map<string, number>();

/**
 * A box that scrolls. It comes back as far scrolled as it was left, whenever it has the same `id`,
 * which must tell apart all that it can hold.
 */
export function Pane({ id, children }: { id: string; children: ReactNode }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current) box.current.scrollTop = scrollTops.get(id) ?? 0;
  }, [id]);
  const remember = ({ currentTarget }: SyntheticEvent) =>
    scrollTops.set(id, currentTarget.scrollTop);
  // A click may leave the page before the last scroll has been reported.
  return (
    <div ref={box} className="pane" onScroll={remember} onClick={remember}>
      {children}
    </div>
  );
}
