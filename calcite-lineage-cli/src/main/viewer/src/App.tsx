import { useEffect, useMemo } from "react";
import { ChartPage } from "./ChartPage";
import { scopeTitle } from "./chart/Toolbar";
import { Overview } from "./find/Overview";
import { findScope } from "./graph/scope";
import { Header } from "./Header";
import { OVERVIEW, placeOf, useView } from "./view";
import { useKeptFocus } from "./widgets/useKeptFocus";

export function App() {
  const view = useView();
  const { page, statement, routine, table, column } = view;
  const scope = useMemo(
    () => (page === OVERVIEW.page ? undefined : findScope({ statement, routine, table, column })),
    [page, statement, routine, table, column],
  );
  useEffect(() => {
    document.title = `${scope ? scopeTitle(scope) : "Overview"} · Lineage`;
  }, [scope]);
  useKeptFocus(placeOf(view));

  const asked = [statement, routine, table, column].filter(Boolean).join(".");
  return (
    <>
      <Header page={page} />
      {scope ? (
        <ChartPage scope={scope} view={view} />
      ) : (
        <Overview status={view.status} notice={asked && `This page has nothing called ${asked}.`} />
      )}
    </>
  );
}
