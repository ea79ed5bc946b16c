import { count } from "../data/words";
import { routines, statements, tables } from "../data/workspace";
import type { View } from "../view";
import { ListPage } from "./ListPage";
import { Lists, prepareFilter } from "./Lists";

/** The first page of a workspace that is too large to draw whole. */
export function Overview({ view: { status, filter }, notice }: { view: View; notice?: string }) {
  const summary = (
    <>
      {count(tables.length, "table")}, {count(statements.length, "statement")} and{" "}
      {count(routines.filter((unit) => !unit.routine?.variant).length, "routine")}. Choose one to
      draw its lineage.
    </>
  );
  return (
    <ListPage
      heading="Overview"
      summary={summary}
      filter={filter}
      notice={notice}
      prepare={prepareFilter}
    >
      <Lists status={status} text={filter} withTables />
    </ListPage>
  );
}
