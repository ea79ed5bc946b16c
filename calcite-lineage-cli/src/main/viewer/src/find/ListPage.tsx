import type { ReactNode } from "react";
import { amend } from "../view";

interface ListPageProps {
  heading: string;
  summary: ReactNode;
  filter?: string;
  notice?: string;
  /** Runs when the user turns to the filter. */
  prepare?: () => void;
  children: ReactNode;
}

/** A page of lists under a heading, with a filter that the address keeps. */
export function ListPage({
  heading,
  summary,
  filter = "",
  notice,
  prepare,
  children,
}: ListPageProps) {
  return (
    <main className="overview">
      {notice && (
        <p className="problem-note" role="alert">
          {notice}
        </p>
      )}
      <div className="toolbar">
        <div className="heading">
          <h1>{heading}</h1>
          <p className="quiet">{summary}</p>
        </div>
        <input
          type="search"
          aria-label="Filter the lists"
          placeholder="Filter by name or file"
          value={filter}
          onFocus={prepare}
          onChange={({ target }) => amend({ filter: target.value || undefined })}
        />
      </div>
      {children}
    </main>
  );
}
