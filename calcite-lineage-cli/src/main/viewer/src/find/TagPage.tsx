import { at } from "../data/collections";
import { tagTopics } from "../data/topics";
import { href, TAGS } from "../view";
import type { View } from "../view";
import { KeptList } from "./KeptList";
import { Pane } from "./Pane";
import { TopicPage } from "./TopicPage";

/** All tags, those that are outside their `allowed_in` first, and where one of them goes. */
export function TagPage({ view: { tag, filter } }: { view: View }) {
  const tags = tagTopics().toSorted((a, b) => Number(!a.fault) - Number(!b.fault));
  const named = tags.find(({ name }) => name === tag);
  const chosen = named ?? at(tags, 0);
  return (
    <TopicPage
      heading={`Tag ${chosen.name}`}
      topic={chosen}
      filter={filter}
      notice={tag && !named ? `This page has no tag called ${tag}.` : undefined}
    >
      <Pane id="tags">
        <KeptList id="tags" heading="Tags" items={tags}>
          {(each) => (
            <a
              className="entry"
              href={href({ ...TAGS, tag: each.name })}
              aria-current={each === chosen}
            >
              {each.name}
              {each.fault && <span className="tag ERROR">Not allowed</span>}
            </a>
          )}
        </KeptList>
      </Pane>
    </TopicPage>
  );
}
