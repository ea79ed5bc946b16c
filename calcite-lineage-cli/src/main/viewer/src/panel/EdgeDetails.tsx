import type { ReactNode } from "react";
import { groupBy } from "../data/collections";
import { excerpt } from "../data/words";
import { title } from "../data/workspace";
import type { Wire } from "../chart/scene";
import type { ChartState } from "../chart/useChart";
import type { Graph } from "../graph/graph";
import { farEnd, portName } from "../graph/model";
import type { Direction, Edge, Port, SqlSite } from "../graph/model";
import { change, go, href, selecting, tableView, unitView } from "../view";
import { Heading, List, Name, ProblemNote, RoleTag, sourceName } from "../widgets/details";
import type { Spot } from "./Sql";

interface Props {
  chart: ChartState;
  show: (spot: Spot) => void;
}

/** The places in the first site's SQL. Edges without one are found by the names at their ends. */
function spotOf(sites: SqlSite[], edges: Edge[]): Spot | undefined {
  const unit = (sites.find((site) => site.column.mark) ?? sites[0])?.unit;
  if (!unit) return undefined;
  const marks = sites.flatMap((site) => (site.unit === unit && site.column.mark) || []);
  const unplaced = edges.filter(({ site }) => site.unit === unit && !site.column.mark);
  return {
    unit,
    marks: marks.sort((a, b) => a.start - b.start),
    names: unplaced.flatMap(({ from, to }) => [from.name, to.name]),
  };
}

export function edgesSpot(edges: Edge[]): Spot | undefined {
  return spotOf([...new Set(edges.map((edge) => edge.site))], edges);
}

/** Where a port is computed or, if nothing computes it, where it is used. */
export function portSpot(graph: Graph, port: Port): Spot | undefined {
  const incoming = graph.edges(port, "upstream");
  const computed = spotOf(
    graph.sites(port).filter((site) => site.column.expression),
    incoming,
  );
  return (
    computed ??
    edgesSpot(incoming) ??
    edgesSpot(graph.edges(port, "downstream")) ??
    spotOf(graph.sites(port), [])
  );
}

/** A column, a parameter or the rows of a node. */
export function PortDetails({
  port,
  chart,
  show,
  answer,
}: Props & { port: Port; answer?: ReactNode }) {
  const { graph, scope } = chart;
  const { table, problem } = port.node.subject;
  const incoming = groupBy(graph.edges(port, "upstream"), (edge) => edge.site);
  const sites = graph.sites(port).filter((site) => site.column.expression ?? incoming.has(site));
  const isTraced = scope.kind === "around" && scope.start === port;
  return (
    <>
      <Heading
        kind={port.node.name}
        name={port.kind === "rows" ? "What decides its rows" : port.name}
      >
        {table && port.kind === "column" && !isTraced && (
          <a className="button" href={href(tableView(table, port.name))}>
            Trace through the workspace
          </a>
        )}
      </Heading>
      {answer}
      {table?.lacking.includes(port.name) && (
        <p className="problem-note">The table's definition has no such column.</p>
      )}
      <List heading="Comes from" items={sites} size={6}>
        {(site) => (
          <SiteDetails site={site} edges={incoming.get(site) ?? []} chart={chart} show={show} />
        )}
      </List>
      <List heading="Feeds" items={answer ? [] : graph.edges(port, "downstream")}>
        {(edge) => <EdgeLink edge={edge} direction="downstream" chart={chart} />}
      </List>
      {problem && <ProblemNote problem={problem} />}
    </>
  );
}

export function WireDetails({ wire, chart, show }: Props & { wire: Wire }) {
  const name = ({ port, card }: Wire["from"]) => portName(port ?? card.node.whole);
  return (
    <>
      <Heading kind="Edge" name={`${name(wire.from)} → ${name(wire.to)}`} />
      <List heading="Expressions" items={[...groupBy(wire.edges, (edge) => edge.site)]} size={10}>
        {([site, edges]) => <SiteDetails site={site} edges={edges} chart={chart} show={show} />}
      </List>
    </>
  );
}

function SiteDetails({ site, edges, chart, show }: Props & { site: SqlSite; edges: Edge[] }) {
  const { unit, column } = site;
  return (
    <div className="site">
      <button
        className="entry"
        title="Mark it in the SQL"
        onClick={() => show(spotOf([site], edges) ?? { unit })}
      >
        <span>
          {column.expression && <code>{excerpt(column.expression, 300)}</code>}
          <small>in {title(unit)}</small>
        </span>
      </button>
      {edges.map((edge, i) => (
        <EdgeLink key={i} edge={edge} direction="upstream" chart={chart} />
      ))}
    </div>
  );
}

/** Leads to the far end of an edge, in this chart if it is drawn there. */
function EdgeLink({
  edge,
  direction,
  chart,
}: {
  edge: Edge;
  direction: Direction;
  chart: ChartState;
}) {
  const port = farEnd(edge, direction);
  const { table, owner } = port.node.subject;
  const follow = () => {
    if (chart.subgraph.nodes.has(port.node)) change(selecting(port));
    else if (table) go({ ...tableView(table), ...selecting(port) });
    else if (owner) go({ ...unitView(owner), ...selecting(port) });
  };
  return (
    <button className="entry" onClick={follow}>
      <span>
        <Name>{direction === "upstream" ? sourceName(edge) : portName(port)}</Name>
      </span>
      <RoleTag source={edge.source} />
    </button>
  );
}
