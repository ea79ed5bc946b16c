package dev.calcitelineage.cli.input;

import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Workspace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a workspace from one reading of the inputs to the next. It is for one thread. */
public final class WorkspaceCache {
  private @Nullable Analyzer owner;
  private @Nullable Workspace workspace;

  /**
   * The workspace of the last call, or an empty one if the analyzer differs. A change to the
   * project file may be one to the dialect, on which all results depend.
   */
  public Workspace of(Analyzer analyzer) {
    if (workspace == null || !analyzer.equals(owner)) {
      owner = analyzer;
      workspace = analyzer.open(List.of());
    }
    return workspace;
  }
}
