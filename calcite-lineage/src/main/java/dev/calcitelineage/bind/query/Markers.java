package dev.calcitelineage.bind.query;

import dev.calcitelineage.catalog.DataType;
import java.util.List;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.bind.scope.Rex;
import org.apache.calcite.rex.RexNode;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.bind.scope.Text;
import dev.calcitelineage.metadata.Value;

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
