package dev.calcitelineage.bind.query;

import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Text;
import dev.calcitelineage.catalog.DataType;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Role;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Stands in for a value that comes out of code which cannot be seen into. */
public final class Markers {
  private Markers() {}

  /** The unresolved column {@code code.column}, which is assumed to come from all the inputs. */
  public static RexNode of(String code, String column, List<RexNode> inputs) {
    return Rex.plus(
        Rex.given(Value.of(Origin.column(Text.display(code), column, true)), DataType.UNKNOWN),
        Rex.assumed(Rex.computed(Role.TRANSFORMATION, inputs, DataType.UNKNOWN)));
  }
}
