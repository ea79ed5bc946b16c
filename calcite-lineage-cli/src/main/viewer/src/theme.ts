const KEY = "calcite-lineage-theme";
const { dataset } = document.documentElement;

/** A browser may refuse storage, above all to a file. The tab's history outlasts a reload too. */
function keepInHistory() {
  const { theme } = dataset;
  if (theme && history.state?.theme !== theme) history.replaceState({ theme }, "");
}

function inStorage<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

/** Switches between the light and the dark theme. Until then, the page follows the system's. */
export function switchTheme() {
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = (dataset.theme = isDark ? "light" : "dark");
  inStorage((storage) => storage.setItem(KEY, theme));
  keepInHistory();
}

const kept: unknown = history.state?.theme ?? inStorage((storage) => storage.getItem(KEY));
if (kept === "light" || kept === "dark") dataset.theme = kept;
addEventListener("hashchange", keepInHistory);
