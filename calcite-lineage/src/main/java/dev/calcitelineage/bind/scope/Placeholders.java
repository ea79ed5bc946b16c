package dev.calcitelineage.bind.scope;

import dev.calcitelineage.syntax.tree.Node;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What {@code $1}, {@code ?} and {@code :name} stand for in a routine's body or in dynamic SQL. */
public interface Placeholders {
  Placeholders NONE = (node, position) -> null;

  /**
   * The value for a placeholder or for a name with a sigil; null if there is none.
   *
   * @param position that of {@code $1}, counting from 1; otherwise 0
   */
  @Nullable RexNode find(Node node, int position);

  /** The value that a hole in dynamic SQL stands for. */
  default RexNode holes(String text) {
    return Rex.NONE;
  }
}
