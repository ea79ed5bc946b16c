import "@xyflow/react/dist/base.css";
import "./styles/theme.css";
import "./styles/page.css";
import "./styles/panel.css";
import "./styles/answer.css";
import "./styles/chart.css";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { warmUp } from "./warmUp";

const root = document.getElementById("root");
// Drawn at once, the first view comes before the warm-up's work.
if (root) flushSync(() => createRoot(root).render(<App />));
warmUp();
