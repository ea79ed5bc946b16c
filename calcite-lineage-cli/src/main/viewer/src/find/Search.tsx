import { useMemo, useRef, useState } from "react";
import type { KeyboardEvent } from "react";
import { useShortcuts } from "../widgets/useShortcuts";
import { number } from "../data/words";
import { Icon } from "../widgets/Icon";
import { go } from "../view";
import { prepare, search } from "./matches";
import type { Match } from "./matches";

export function Search() {
  const field = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const { matches, total } = useMemo(() => search(query), [query]);
  useShortcuts({ "/": () => field.current?.focus() });

  const type = (text: string) => {
    setQuery(text);
    setActive(0);
  };
  const choose = (match?: Match) => {
    if (match) go(match.view());
    field.current?.blur();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (step !== undefined && matches.length > 0) setActive((active + step) % matches.length);
    else if (event.key === "Enter" && matches.length > 0) choose(matches[active]);
    else if (event.key === "Escape") choose();
    else return;
    event.preventDefault();
  };

  const isOpen = query.trim() !== "";
  return (
    <div className="search">
      <Icon shape="search" />
      <input
        ref={field}
        type="search"
        role="combobox"
        aria-label="Search"
        aria-expanded={isOpen}
        aria-controls="matches"
        aria-activedescendant={matches.length > 0 ? `match-${active}` : undefined}
        placeholder="Search tables, columns and routines"
        autoComplete="off"
        spellCheck={false}
        value={query}
        onChange={({ target }) => type(target.value)}
        onFocus={prepare}
        onBlur={() => type("")}
        onKeyDown={onKeyDown}
      />
      {!isOpen && <kbd>/</kbd>}
      {isOpen && (
        // A press would take the focus from the field, and so close the list before the click.
        <ul
          id="matches"
          className="floating"
          role="listbox"
          onMouseDown={(event) => event.preventDefault()}
        >
          {matches.map((match, i) => (
            <li
              key={i}
              id={`match-${i}`}
              className="entry"
              role="option"
              aria-selected={i === active}
              ref={
                i === active ? (item) => void item?.scrollIntoView({ block: "nearest" }) : undefined
              }
              onClick={() => choose(match)}
            >
              <span>
                {match.name}
                {match.note && <small>{match.note}</small>}
              </span>
              <span className={`tag ${match.tone}`}>{match.kind}</span>
            </li>
          ))}
          {total === 0 && (
            <li className="entry quiet">No table, column or routine has that name.</li>
          )}
          {total > matches.length && (
            <li className="entry quiet">
              {number(total - matches.length)} more; type more of the name.
            </li>
          )}
        </ul>
      )}
    </div>
  );
}
