import { count, number } from "../data/words";
import { title } from "../data/workspace";
import { MAX_NODES } from "../graph/subgraph";
import type { Extent } from "../graph/subgraph";
import { DIRECTIONS, portName } from "../graph/model";
import type { Scope } from "../graph/scope";
import { change } from "../view";
import { Name } from "../widgets/details";
import { useShortcuts } from "../widgets/useShortcuts";
import { savePicture } from "./picture";
import type { ChartState } from "./useChart";

export function scopeTitle(scope: Scope): string {
  if (scope.kind === "workspace") return "Whole workspace";
  return scope.kind === "unit" ? title(scope.unit) : portName(scope.start) + (scope.field ?? "");
}

/** Says what the chart shows and what it leaves out, and changes both. */
export function Toolbar({
  chart: { scope, graph, extent, subgraph, scene },
}: {
  chart: ChartState;
}) {
  const toggleIndirect = () => change({ edges: graph.indirect ? "direct" : undefined });
  useShortcuts({ i: toggleIndirect });
  const hidden = new Set(
    DIRECTIONS.flatMap((each) =>
      [...subgraph.hidden[each].values()].flatMap((nodes) => [...nodes]),
    ),
  );
  const canGrow = subgraph.cut && scope.kind === "around" && extent.limit < MAX_NODES;
  return (
    <div className="toolbar">
      <div className="heading">
        <h1>
          <Name>{scopeTitle(scope)}</Name>
        </h1>
        <p role="status" className="quiet">
          {count(subgraph.nodes.size, "node")}, {subgraph.path?.cut && "nearest "}
          {count(subgraph.edges.length, "edge")}
          {hidden.size > 0 && ` · ${number(hidden.size)} more next to them hidden`}
          {subgraph.cut && !canGrow && ` · cut at ${MAX_NODES} nodes`}
          {canGrow && (
            <button className="link" onClick={() => change({ limit: String(extent.limit * 2) })}>
              Draw more
            </button>
          )}
        </p>
      </div>
      {scope.kind === "around" && <Reach extent={extent} />}
      <label title="Show indirect edges (i)">
        <input type="checkbox" checked={graph.indirect} onChange={toggleIndirect} />
        Indirect edges
      </label>
      <span className="joined">
        <button
          aria-label="Export as SVG"
          title="Export as SVG"
          onClick={() => void savePicture(scene, "svg")}
        >
          SVG
        </button>
        <button
          aria-label="Export as PNG"
          title="Export as PNG"
          onClick={() => void savePicture(scene, "png")}
        >
          PNG
        </button>
      </span>
    </div>
  );
}

function Reach({ extent: { directions, depth } }: { extent: Extent }) {
  const depths = [...new Set([1, 2, 3, 5, depth, Infinity])].sort((a, b) => a - b);
  const value = (hops: number) => (hops === Infinity ? "all" : String(hops));
  return (
    <>
      <select
        aria-label="Direction"
        value={directions.length > 1 ? "" : directions[0]}
        onChange={({ target }) => change({ direction: target.value || undefined })}
      >
        <option value="">Both ways</option>
        <option value="upstream">Upstream</option>
        <option value="downstream">Downstream</option>
      </select>
      <select
        aria-label="Depth"
        value={value(depth)}
        onChange={({ target }) => change({ depth: target.value })}
      >
        {depths.map((hops) => (
          <option key={hops} value={value(hops)}>
            {hops === Infinity ? "All hops" : count(hops, "hop")}
          </option>
        ))}
      </select>
    </>
  );
}
