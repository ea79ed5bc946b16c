import type { ReactNode } from "react";
import { amend } from "../view";

interface ListPageProps {
  heading: string;
  summary: ReactNode;
  filter?: string;
  notice?: string;
  children: ReactNode;
}

/** A page of lists under a heading, with a filter that the address keeps. */
export function ListPage({ heading, summary, filter = "", notice, children }: ListPageProps) {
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
          onChange={({ target }) => amend({ filter: target.value || undefined })}
        />
      </div>
      {children}
    </main>
  );
}
