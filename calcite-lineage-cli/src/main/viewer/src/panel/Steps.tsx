import { useMemo } from "react";
import { formula, stepsBehind } from "../data/steps";
import type { PlacedStep, Step } from "../data/steps";
import { excerpt } from "../data/words";
import { List, Name } from "../widgets/details";
import type { Spot } from "./Sql";

/** Deeper steps are indented no further. */
const MAX_INDENT = 5;

/** The formulas behind a write, through CTEs, subqueries, temporary tables and variables. */
export function Steps({ unit, step, show }: PlacedStep & { show: (spot: Spot) => void }) {
  const behind = useMemo(() => stepsBehind({ unit, step }), [unit, step]);
  return (
    <div className="steps">
      <List heading="Steps" items={behind} size={6}>
        {(each) => {
          const sql = formula(each);
          const { label, mark } = each.step;
          return (
            <button
              className="entry"
              style={{ paddingLeft: 8 + 10 * Math.min(each.depth, MAX_INDENT) }}
              title="Mark it in the SQL"
              onClick={() => show({ unit: each.unit, marks: mark && [mark] })}
            >
              <span>
                {each.via.length > 0 && (
                  <small>copied through {excerpt(each.via.join(", "), 200)}</small>
                )}
                <b>
                  <Name>{label}</Name>
                </b>
                {sql === undefined ? (
                  <i className="quiet">: its formula is not known</i>
                ) : (
                  <>
                    {" = "}
                    <code>{excerpt(sql, 200)}</code>
                  </>
                )}
                <Ends step={each.step} />
              </span>
            </button>
          );
        }}
      </List>
      {step.cut && <p className="hint">Some steps are left out, at a limit.</p>}
    </div>
  );
}

/** Where the steps end. */
function Ends({ step: { sources, calls, cut } }: { step: Step }) {
  return (
    <>
      {sources && <small>from {sources.join(", ")}</small>}
      {calls && <small>through {calls.join(", ")}, whose steps are not shown here</small>}
      {cut && <small>and from more, left out at a limit</small>}
    </>
  );
}
