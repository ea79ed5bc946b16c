package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Iterables;
import dev.calcitelineage.internal.bind.findings.TableUse;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.Dataset;
import dev.calcitelineage.internal.catalog.Routine;
import dev.calcitelineage.internal.catalog.StatementSite;
import dev.calcitelineage.internal.catalog.Table;
import dev.calcitelineage.internal.catalog.ViewLosses;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.model.Diagnostic;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** Reports what later statements change under a view that still needs it. */
public final class ViewCheck {
  private final BindContext context;
  private final int earlierScans;
  private final int earlierCallees;

  /** Starts to watch, before the view's query is bound. */
  public ViewCheck(BindContext context) {
    this.context = context;
    this.earlierScans = context.scans().size();
    this.earlierCallees = context.callees().size();
  }

  /** Checks the view, once its query has been bound. */
  public void check(Ddl.CreateTable view) {
    // Whether a view minds the loss of a column that only its star covers differs by vendor.
    Set<String> words = Certainty.words(context.document().text(view));
    boolean expandsStars = context.has(Trait.VIEWS_FOLLOW_RENAMES);
    Map<Table, List<Identifier>> columns = new LinkedHashMap<>();
    for (Map.Entry<RelNode, Dataset> scan : Iterables.skip(context.scans(), earlierScans)) {
      TableUse use = scan.getValue().use();
      Table table = use == null ? null : use.columns().owner();
      if (use != null && table != null) {
        columns.put(
            table,
            use.marked().filter(name -> expandsStars || words.contains(name.lower())).toList());
      }
    }
    List<Routine> callees = context.callees().stream().skip(earlierCallees).toList();
    for (ViewLosses.Loss loss :
        new ViewLosses(context.resolver()).of(view.name(), columns, callees)) {
      String place = DiagnosticWording.place(loss.site());
      String message =
          loss.refused()
              ? "'"
                  + loss.name()
                  + "' cannot be dropped while this view uses it; it is dropped at "
                  + place
              : Certainty.removed(loss.name(), loss.site());
      new Certainty(context).report(Diagnostic.Code.DROPPED, message, view.name(), true);
    }
  }

  /**
   * Marks a view that is bound late, if its star covers a table whose columns change afterwards.
   */
  public void checkStars(Ddl.CreateTable view) {
    for (Map.Entry<RelNode, Dataset> scan : Iterables.skip(context.scans(), earlierScans)) {
      TableUse use = scan.getValue().use();
      Table table = use == null || !use.isStarred() ? null : use.columns().owner();
      StatementSite change =
          table == null ? null : new ViewLosses(context.resolver()).reshaping(view.name(), table);
      if (use != null && change != null) {
        context.report(
            Diagnostic.Code.UNSUPPORTED,
            "this view's * follows the columns of '"
                + use.columns().table()
                + "', which change at "
                + DiagnosticWording.place(change)
                + "; it is read with those that they have here",
            view.name());
      }
    }
  }
}
