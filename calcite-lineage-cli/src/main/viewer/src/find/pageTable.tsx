import type { ComponentType } from "react";
import { changeTopic, contents } from "../data/topics";
import { CAUSES, CHANGE, TAGS } from "../view";
import type { View } from "../view";
import { CausePage } from "./CausePage";
import { Overview } from "./Overview";
import { TagPage } from "./TagPage";
import { TopicPage } from "./TopicPage";

interface TitledPage {
  title: string;
  Page: ComponentType<{ view: View; notice?: string }>;
}

function ChangePage({ view }: { view: View }) {
  const topic = changeTopic();
  return topic && <TopicPage heading={topic.name} topic={topic} filter={view.filter} />;
}

/** The page of lists that an address names. The overview stands in for one that would be empty. */
export function listPage(page?: string): TitledPage {
  if (page === CHANGE.page && contents.change) return { title: "Change", Page: ChangePage };
  if (page === TAGS.page && contents.tags > 0) return { title: "Tags", Page: TagPage };
  if (page === CAUSES.page && contents.causes > 0) return { title: "Root causes", Page: CausePage };
  return { title: "Overview", Page: Overview };
}
