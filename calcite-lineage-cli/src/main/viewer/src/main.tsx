import "@xyflow/react/dist/base.css";
