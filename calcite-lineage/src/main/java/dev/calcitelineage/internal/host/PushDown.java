package dev.calcitelineage.internal.host;

import com.google.common.base.Splitter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.externalize.RelWriterImpl;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/**
 * What a scan of a class that we do not know has taken over, by its row type and by what it
 * explains of itself.
 */
record PushDown(boolean projects, boolean filters) {
  private static final PushDown NONE = new PushDown(false, false);

  static PushDown of(RelNode scan, RelOptTable table) {
    if (scan instanceof LogicalTableScan) {
      return NONE;
    }
    Map<String, Object> terms = new HashMap<>();
    scan.explain(
        new RelWriterImpl(new PrintWriter(Writer.nullWriter())) {
          @Override
          public RelWriter item(String term, @Nullable Object value) {
            if (value != null && !(value instanceof Collection<?> list && list.isEmpty())) {
              terms.put(term.toLowerCase(Locale.ROOT), value);
            }
            return this;
          }

          @Override
          public RelWriter done(RelNode node) {
            return this;
          }
        });
    // A projection that only swaps or computes columns leaves the row type as it was.
    return new PushDown(
        !scan.getRowType().getFieldNames().equals(table.getRowType().getFieldNames())
            || terms.entrySet().stream()
                .anyMatch(term -> isProjection(term.getKey(), term.getValue(), table.getRowType())),
        terms.keySet().stream().anyMatch(PushDown::isFilter));
  }

  private static boolean isFilter(String term) {
    return term.contains("filter") || term.contains("condition");
  }

  /** A list of columns is a projection unless it has them all, in the table's order. */
  private static boolean isProjection(String term, Object value, RelDataType table) {
    if (term.contains("project")) {
      return true;
    }
    if (isFilter(term) || !(term.contains("field") || term.contains("column"))) {
      return false;
    }
    // An array, a list and a bit set all print their members so.
    String printed = value instanceof int[] ordinals ? Arrays.toString(ordinals) : value.toString();
    List<String> members =
        Splitter.onPattern("[\\[\\]{},]").trimResults().omitEmptyStrings().splitToList(printed);
    return !members.equals(table.getFieldNames())
        && !members.equals(
            IntStream.range(0, table.getFieldCount()).mapToObj(String::valueOf).toList());
  }
}
