import { useRef } from "react";
import { useShortcuts } from "./widgets/useShortcuts";
import { Search } from "./find/Search";
import { MAX_NODES } from "./graph/subgraph";
import { workspaceSize } from "./graph/scope";
import { Icon } from "./widgets/Icon";
import { contents } from "./data/topics";
import { number } from "./data/words";
import { switchTheme } from "./theme";
import { CAUSES, CHANGE, href, OVERVIEW, TAGS, WORKSPACE } from "./view";

const KEYS = [
  ["/", "Search"],
  ["Tab", "Next node"],
  ["↑ ↓", "Previous or next row"],
  ["← →", "Follow the lit path, or an edge"],
  ["⇧↑ ⇧↓", "The other branches of that step"],
  ["Enter", "Select the row, or run it"],
  ["m", "The node's menu"],
  ["Esc", "Clear the selection"],
  ["i", "Indirect edges on or off"],
  ["+ - f", "Zoom in, zoom out, fit"],
  ["?", "This list"],
];

const PAGES = [
  { view: CHANGE, label: "Change", exists: contents.change },
  { view: OVERVIEW, label: "Overview", exists: true },
  { view: WORKSPACE, label: "Whole workspace", exists: workspaceSize.nodes <= MAX_NODES },
  { view: TAGS, label: "Tags", size: contents.tags, exists: contents.tags > 0 },
  { view: CAUSES, label: "Root causes", size: contents.causes, exists: contents.causes > 0 },
].filter(({ exists }) => exists);

export function Header({ page }: { page?: string }) {
  const keys = useRef<HTMLDListElement>(null);
  useShortcuts({ "?": () => keys.current?.showPopover() });
  return (
    <header className="top">
      <span className="brand">
        <Icon shape="logo" /> Lineage
      </span>
      <nav>
        {PAGES.map(({ view, label, size }) => (
          <a key={label} href={href(view)} aria-current={page === view.page}>
            {label} {size !== undefined && <small>{number(size)}</small>}
          </a>
        ))}
      </nav>
      <Search />
      <button
        className="plain"
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts (?)"
        popoverTarget="keys"
      >
        <Icon shape="keys" />
      </button>
      <button
        className="plain"
        aria-label="Switch between light and dark"
        title="Light or dark"
        onClick={switchTheme}
      >
        <Icon shape="theme" />
      </button>
      <dl ref={keys} id="keys" className="floating" popover="auto">
        {KEYS.map(([key, meaning]) => (
          <div key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </header>
  );
}
