package dev.calcitelineage.internal.catalog;

import com.google.common.collect.Lists;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.type.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds what later migrations take from a view. PostgreSQL binds a view to the objects under it, so
 * it follows a rename and refuses a drop. Other databases let the view break.
 */
public record ViewLosses(NameResolver resolver) {
  /**
   * Something that a view needs, and the statement that takes it away.
   *
   * @param refused whether the database refuses that statement, rather than break the view
   */
  public record Loss(String name, StatementSite site, boolean refused) {}

  /**
   * What later migrations take from the view that is being defined.
   *
   * @param columns by each table that the view reads, the columns that it needs
   */
  public List<Loss> of(Name view, Map<Table, List<Identifier>> columns, List<Routine> callees) {
    StatementSite here = resolver.point().site;
    StatementSite end = endOf(view);
    boolean bound = resolver.namespace().semantics().has(Trait.VIEWS_FOLLOW_RENAMES);
    List<Loss> losses = new ArrayList<>(0);
    columns.forEach(
        (table, needed) -> losses.addAll(bound ? refusals(table, needed) : breaks(table, needed)));
    for (Routine callee : callees) {
      StatementSite dropped = bound ? firstDrop(callee) : lastDrop(callee);
      if (dropped != null) {
        losses.add(new Loss(callee.label(), dropped, bound));
      }
    }
    // A database that lets a view break minds only whether it is still there in the end.
    losses.removeIf(
        loss ->
            !loss.site.isMigration()
                || loss.site.compareTo(here) < 0
                || (end != null && (!bound || end.compareTo(loss.site) <= 0))
                || new Removals(resolver).isSwept(here, bound ? loss.site : null, !bound));
    return losses;
  }

  /**
   * The first statement that changes the table's columns while the view stands; null if none does.
   */
  public @Nullable StatementSite reshaping(Name view, Table table) {
    for (CatalogEntry entry : resolver.entriesOf(table.name())) {
      if ((entry.action() instanceof CatalogEntry.Alter
              || entry.action() instanceof CatalogEntry.Evolve)
          && entry.site().compareTo(resolver.point().site) > 0) {
        StatementSite end = endOf(view);
        return end == null || end.compareTo(entry.site()) > 0 ? entry.site() : null;
      }
    }
    return null;
  }

  /** Where the view that is being defined is next replaced or dropped. */
  private @Nullable StatementSite endOf(Name view) {
    return resolver.entriesOf(resolver.namespace().qualify(view)).stream()
        .filter(entry -> !(entry.action() instanceof CatalogEntry.Alter))
        .map(CatalogEntry::site)
        .filter(site -> site.compareTo(resolver.point().site) > 0)
        .findFirst()
        .orElse(null);
  }

  /** The first drops that a view bound to the table's identity stands in the way of. */
  private List<Loss> refusals(Table table, List<Identifier> needed) {
    List<Identifier> names = new ArrayList<>(needed);
    for (CatalogEntry entry : resolver.entriesOf(table.name())) {
      if (entry.site().compareTo(resolver.point().site) < 0) {
        continue;
      }
      if (!(entry.action() instanceof CatalogEntry.Alter alter)) {
        if (entry.action() instanceof CatalogEntry.Drop drop && entry.guard() == null) {
          return drop.renamed() ? List.of() : List.of(new Loss(table.label(), entry.site(), true));
        }
        continue;
      }
      for (Ddl.Change change : entry.guard() == null ? alter.changes() : List.<Ddl.Change>of()) {
        if (change instanceof Ddl.DropColumn drop
            && names.stream().anyMatch(drop.column()::matches)) {
          return List.of(new Loss(table.label() + "." + drop.column(), entry.site(), true));
        } else if (change instanceof Ddl.ChangeColumn edit) {
          names.replaceAll(name -> edit.column().matches(name) ? edit.to().name() : name);
        }
      }
    }
    return List.of();
  }

  /** What a view that looks its names up anew misses in the end. */
  private List<Loss> breaks(Table table, List<Identifier> needed) {
    List<Loss> losses = new ArrayList<>(0);
    Name name = new Name(table.name().parts(), 0, 0);
    List<Timeline<Table>> timelines = resolver.timelines(name, false, NameBucket.Timelines::tables);
    List<Timeline.Version<Table>> versions =
        timelines.size() == 1 ? Lists.reverse(timelines.get(0).versions()) : List.of();
    if (versions.size() < 2) {
      return losses;
    }
    if (versions.get(0).dropped()) {
      return List.of(new Loss(table.label(), versions.get(0).site(), false));
    }
    for (Identifier column : needed) {
      StatementSite since = null;
      for (int i = 0; i < versions.size() && lacks(versions.get(i).value(), column); i++) {
        since = versions.get(i).site();
      }
      if (since != null) {
        losses.add(new Loss(table.label() + "." + column, since, false));
      }
    }
    return losses;
  }

  private boolean lacks(Table table, Identifier column) {
    Shape shape = table.shape(resolver.reader());
    return !shape.isOpen() && shape.indexOf(column) < 0;
  }

  private List<Timeline<List<Routine>>> overloadsOf(Routine routine) {
    return resolver.timelines(
        new Name(routine.name().parts(), 0, 0), true, NameBucket.Timelines::overloads);
  }

  /** The DROP of the very routine, however often it was replaced; null if it is renamed first. */
  private @Nullable StatementSite firstDrop(Routine routine) {
    StatementSite drop =
        overloadsOf(routine).stream()
            .filter(
                timeline ->
                    timeline.versions().stream().anyMatch(one -> one.value().contains(routine)))
            .flatMap(timeline -> timeline.versions().stream())
            .filter(
                version -> version.dropped() && version.site().compareTo(routine.entry.site()) > 0)
            .map(Timeline.Version::site)
            .findFirst()
            .orElse(null);
    boolean renamed =
        resolver.catalog().entries(routine.name().name(), CatalogEntry.Space.ROUTINE).stream()
            .anyMatch(
                entry ->
                    entry.site().equals(drop)
                        && entry.action() instanceof CatalogEntry.Drop action
                        && action.renamed());
    return renamed ? null : drop;
  }

  /** Where the last routine of its name was dropped; null if one is left. */
  private @Nullable StatementSite lastDrop(Routine routine) {
    List<Timeline.Version<List<Routine>>> ends =
        overloadsOf(routine).stream().map(one -> Objects.requireNonNull(one.last())).toList();
    return !ends.isEmpty() && ends.stream().allMatch(Timeline.Version::dropped)
        ? ends.get(0).site()
        : null;
  }
}
