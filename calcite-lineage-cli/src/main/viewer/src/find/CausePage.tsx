import { at } from "../data/collections";
import { rootCauses } from "../data/topics";
import type { Cause } from "../data/topics";
import { count } from "../data/words";
import { shortFile, units } from "../data/workspace";
import { CAUSES, href } from "../view";
import type { View } from "../view";
import { UnitLink } from "../widgets/details";
import { TextFilter } from "./filter";
import { KeptList } from "./KeptList";
import { PlaceLink } from "./links";
import { ListPage } from "./ListPage";
import { Pane } from "./Pane";

const causeFilter = new TextFilter(
  ({ code, message, place }: Cause) => `${code}\n${message}\n${place.file}`,
);

/** Why statements are not wholly analysed, and which statements one of the causes costs. */
export function CausePage({ view: { cause, filter } }: { view: View }) {
  const all = rootCauses();
  const causes = causeFilter.apply(all, filter);
  const chosen = causes.find((each) => each === all[Number(cause) - 1]) ?? causes[0];
  const id = JSON.stringify(["causes", filter]);
  const summary = "Why statements are not wholly analysed. What costs the most comes first.";
  return (
    <ListPage heading="Root causes" summary={summary} filter={filter}>
      <div className="lists">
        <Pane id={id}>
          <KeptList id={id} heading="Causes" items={causes} empty="None">
            {(each) => (
              <a
                className="entry"
                href={href({ ...CAUSES, filter, cause: String(all.indexOf(each) + 1) })}
                aria-current={each === chosen}
              >
                <span>
                  {each.message}
                  <small>
                    {each.code} · {shortFile(each.place.file)}:{each.place.line}
                  </small>
                </span>
                <span className="tag problem">{count(each.statements.length, "statement")}</span>
              </a>
            )}
          </KeptList>
        </Pane>
        {chosen && <Cost cause={chosen} id={`cause ${all.indexOf(chosen)}`} />}
      </div>
    </ListPage>
  );
}

function Cost({ cause: { message, cure, place, statements }, id }: { cause: Cause; id: string }) {
  return (
    <Pane id={id}>
      <dl className="problem-note">
        <dt>Cause</dt>
        <dd>{message}</dd>
        {cure && <dt>Cure</dt>}
        {cure && <dd>{cure}</dd>}
        <dt>First seen at</dt>
        <dd>
          <PlaceLink place={place} />
        </dd>
      </dl>
      <KeptList id={id} heading="Statements that it costs" items={statements}>
        {(unit) => <UnitLink unit={at(units, unit)} />}
      </KeptList>
    </Pane>
  );
}
