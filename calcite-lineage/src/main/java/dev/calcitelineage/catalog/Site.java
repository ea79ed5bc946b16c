package dev.calcitelineage.catalog;

import dev.calcitelineage.syntax.tree.Node;
import java.util.Comparator;

/** Where a statement stands, and the namespace in force there. */
public record Site(Document document, int offset, Namespace namespace) {
  /** The order in which definitions apply. */
  public static final Comparator<Site> ORDER = Site::compareTo;

  public static Site of(Document document, Node statement, Namespace namespace) {
    return new Site(document, document.offset(statement.start()), namespace);
  }

  int compareTo(Site other) {
    int order = Integer.compare(document.rank(), other.document.rank());
    return order != 0 ? order : Integer.compare(offset, other.offset);
  }

  boolean sameFile(Site other) {
    return document.file().equals(other.document.file());
  }

  /** The first place that sees what is defined here. */
  public Site next() {
    return new Site(document, offset + 1, namespace);
  }
}
