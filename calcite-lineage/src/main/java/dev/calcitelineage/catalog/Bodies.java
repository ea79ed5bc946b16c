package dev.calcitelineage.catalog;

import dev.calcitelineage.syntax.tree.Ddl;

/** Understands the SQL inside definitions. */
public interface Bodies {
  /** The columns of a table or view that is defined by a query. */
  Shape shape(Ddl.CreateTable definition, Document document, Resolver resolver);

  /** A routine's summary and lineage. */
  Analysis analyze(Routine routine, Resolver resolver);
}
