package dev.calcitelineage.catalog;

import dev.calcitelineage.syntax.tree.Ddl;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** Plays the entries for a table's or type's name into timelines. */
final class TableHistory {
  private final Catalog catalog;
  private final List<Timeline<Table>> timelines = new ArrayList<>(1);

  /** ALTERs from files that are read before the CREATE, as in a folder of one object a file. */
  private final List<Entry> early = new ArrayList<>(0);

  private TableHistory(Catalog catalog) {
    this.catalog = catalog;
  }

  static List<Timeline<Table>> of(Catalog catalog, List<Entry> entries) {
    if (entries.isEmpty()) {
      return List.of();
    }
    TableHistory history = new TableHistory(catalog);
    Site lastCreate = null;
    for (Entry entry : entries) {
      if (lastCreate != null && !lastCreate.sameFile(entry.site())) {
        history.applyEarly(lastCreate);
      }
      history.apply(entry);
      lastCreate = entry.action() instanceof Entry.Create ? entry.site() : lastCreate;
    }
    if (lastCreate != null) {
      history.applyEarly(lastCreate);
    }
    return List.copyOf(history.timelines);
  }

  private void apply(Entry entry) {
    Timeline<Table> timeline = Databases.timelineOf(entry, timelines);
    if (entry.action() instanceof Entry.Create create) {
      if (timeline == null) {
        timeline = new Timeline<>(entry.name());
        timelines.add(timeline);
      }
      Timeline.Version<Table> last = timeline.last();
      boolean exists = last != null && !last.dropped();
      if (!exists || create.mode() != Ddl.Mode.IF_NOT_EXISTS) {
        Table table = new Table(catalog, entry, entry.name(), create.kind(), create.recipe());
        boolean newBody = create.kind() == Table.Kind.VIEW && create.mode() == Ddl.Mode.REPLACE;
        timeline.define(entry.site(), table, exists && newBody);
      }
    } else if (entry.action() instanceof Entry.Alter) {
      if (timeline == null) {
        early.add(entry);
      } else {
        alter(timeline, entry, entry.site());
      }
    } else if (timeline != null) {
      timeline.drop(entry.site());
    }
  }

  private void applyEarly(Site create) {
    for (Iterator<Entry> waiting = early.iterator(); waiting.hasNext(); ) {
      Entry entry = waiting.next();
      Timeline<Table> timeline = Databases.timelineOf(entry, timelines);
      if (timeline != null) {
        waiting.remove();
        // An ALTER before the CREATE in one file is of an older table.
        if (!entry.site().sameFile(create)) {
          Site last = Objects.requireNonNull(timeline.last()).site();
          alter(
              timeline, entry, new Site(last.document(), Integer.MAX_VALUE - 1, last.namespace()));
        }
      }
    }
  }

  private void alter(Timeline<Table> timeline, Entry entry, Site at) {
    Table before = Objects.requireNonNull(timeline.last()).value();
    List<Ddl.Change> changes = ((Entry.Alter) entry.action()).changes();
    Table.Recipe recipe =
        resolver -> {
          DataType type = before.type(resolver.reader());
          return type.fields() == null
              ? type
              : DataType.of(
                  type.family(), Alterations.apply(type.fields(), changes, new Types(resolver)));
        };
    if (before.kind() != Table.Kind.SYNONYM) {
      timeline.change(at, new Table(catalog, entry, before.name(), before.kind(), recipe));
    }
  }
}
