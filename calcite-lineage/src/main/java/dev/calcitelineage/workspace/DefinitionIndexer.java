package dev.calcitelineage.workspace;

import dev.calcitelineage.internal.catalog.CatalogEntry;
import dev.calcitelineage.internal.catalog.Indexer;
import dev.calcitelineage.internal.catalog.Namespace;
import dev.calcitelineage.internal.syntax.Bookmark;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Indexes statements so that their entries keep little memory alive. */
final class DefinitionIndexer {
  /**
   * How many characters of defining queries keep their trees, which are some twenty times as large.
   * Later ones are parsed again when they are needed.
   */
  private static final long KEPT_QUERIES = 2_000_000;

  private final InputParser parser;
  private final AtomicLong room;

  /** Trees are let go only in a {@code batch}; a workspace keeps them all in any case. */
  DefinitionIndexer(InputParser parser, boolean batch) {
    this.parser = parser;
    this.room = new AtomicLong(batch ? KEPT_QUERIES : Long.MAX_VALUE);
  }

  /** The entries that the cursor's last statement makes. */
  List<CatalogEntry> index(Statement statement, StatementCursor cursor, Indexer indexer) {
    ParsedInput part = cursor.part();
    boolean mayDefine =
        statement instanceof Ddl
            || statement instanceof Procedural
            || statement instanceof Dml.SelectInto
            || (statement instanceof Statement.Ignored ignored && ignored.changesCatalog())
            || (statement instanceof Dml write && write.evolves());
    Bookmark bookmark = mayDefine ? cursor.bookmark() : null;
    if (bookmark != null && part.stream() != null) {
      // A definition keeps its document, so it is read again from one that holds nothing else.
      String text = part.document().text().substring(bookmark.from(), cursor.reach());
      Bookmark moved = bookmark.in(text);
      Statement alone = parser.parser(part.namespace()).reread(moved);
      if (alone != null
          && alone.getClass() == statement.getClass()
          && bookmark.from() + alone.end() == statement.end()) {
        return index(alone, part.in(part.document().part(bookmark.from(), text)), moved, indexer);
      }
    }
    return index(statement, part, bookmark, indexer);
  }

  private List<CatalogEntry> index(
      Statement statement, ParsedInput part, @Nullable Bookmark bookmark, Indexer indexer) {
    indexer.index(statement, part.document());
    List<CatalogEntry> entries = indexer.take();
    if (bookmark != null
        && statement instanceof Ddl.CreateTable create
        && create.query() != null
        && room.addAndGet(create.start() - create.end()) < 0) {
      Namespace namespace = part.namespace();
      Supplier<Ddl.CreateTable> again =
          () -> (Ddl.CreateTable) Objects.requireNonNull(parser.parser(namespace).reread(bookmark));
      entries.forEach(entry -> entry.forgetSyntax(create, again));
    }
    return entries;
  }
}
