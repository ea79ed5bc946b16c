package dev.calcitelineage.internal.catalog;

import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.lex.Whitespace;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.model.RoutineKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Plays the entries for a routine's name into a timeline for each signature. A version lists
 * several routines where plain CREATEs with different bodies leave it open which one counts.
 */
final class RoutineHistory {
  private final Catalog catalog;
  private final List<Routine> all;
  private final Map<String, List<Timeline<List<Routine>>>> bySignature = new LinkedHashMap<>();
  private final Map<String, CatalogEntry> declarations = new LinkedHashMap<>();

  private RoutineHistory(Catalog catalog, List<Routine> all) {
    this.catalog = catalog;
    this.all = all;
  }

  /** The timeline of each signature. Every routine is also added to {@code all}. */
  static List<Timeline<List<Routine>>> of(
      Catalog catalog, List<CatalogEntry> entries, List<Routine> all) {
    if (entries.isEmpty()) {
      return List.of();
    }
    RoutineHistory history = new RoutineHistory(catalog, all);
    for (CatalogEntry entry : entries) {
      if (isDeclaration(entry)) {
        history.declarations.put(
            declarationKey((CatalogEntry.CreateRoutine) entry.action()), entry);
      }
    }
    for (CatalogEntry entry : entries) {
      if (!isDeclaration(entry)) {
        history.apply(entry);
      }
    }
    // A body may spell a type otherwise than its declaration does.
    for (CatalogEntry entry : history.declarations.values()) {
      CatalogEntry.CreateRoutine declared = (CatalogEntry.CreateRoutine) entry.action();
      if (all.stream().noneMatch(routine -> sameParameters(routine.syntax(), declared.syntax()))) {
        history.define(entry, entry.site(), declared);
      }
    }
    return history.bySignature.values().stream().flatMap(List::stream).toList();
  }

  private static boolean isDeclaration(CatalogEntry entry) {
    return entry.action() instanceof CatalogEntry.CreateRoutine create
        && create.syntax().body() == null
        && create.syntax().language() == null;
  }

  private static boolean sameParameters(Ddl.CreateRoutine a, Ddl.CreateRoutine b) {
    return isProcedure(a) == isProcedure(b) && parameterNames(a).equals(parameterNames(b));
  }

  private static boolean isProcedure(Ddl.CreateRoutine routine) {
    return routine.kind() == RoutineKind.PROCEDURE;
  }

  /**
   * What a declaration shares with its body. A function and a procedure may have the same
   * parameters.
   */
  private static String declarationKey(CatalogEntry.CreateRoutine create) {
    return create.signature() + (isProcedure(create.syntax()) ? "!" : "");
  }

  private static List<String> parameterNames(Ddl.CreateRoutine routine) {
    List<Ddl.Parameter> parameters = Objects.requireNonNullElse(routine.parameters(), List.of());
    return parameters.stream().map(parameter -> String.valueOf(parameter.name())).toList();
  }

  private void apply(CatalogEntry entry) {
    if (entry.action() instanceof CatalogEntry.CreateRoutine create) {
      define(entry, entry.site(), create);
    } else if (entry.action() instanceof CatalogEntry.RenameRoutine) {
      CatalogEntry original = original(entry);
      if (original != null) {
        define(entry, original.site(), (CatalogEntry.CreateRoutine) original.action());
      }
    } else {
      String signature = ((CatalogEntry.Drop) entry.action()).signature();
      bySignature.forEach(
          (key, timelines) -> {
            Timeline<List<Routine>> timeline = DatabaseMatcher.timelineOf(entry, timelines);
            if (timeline != null && (signature == null || signature.equals(key))) {
              endLives(timeline, entry.site());
              timeline.drop(entry.site());
            }
          });
    }
  }

  /** The CREATE that a chain of renames started from. */
  private @Nullable CatalogEntry original(CatalogEntry renaming) {
    CatalogEntry at = renaming;
    while (at != null && at.action() instanceof CatalogEntry.RenameRoutine rename) {
      CatalogEntry before = null;
      for (CatalogEntry earlier :
          catalog.entriesFor(renaming, rename.from(), CatalogEntry.Space.ROUTINE)) {
        boolean fits =
            earlier.action() instanceof CatalogEntry.RenameRoutine
                || (earlier.action() instanceof CatalogEntry.CreateRoutine create
                    && (rename.signature() == null
                        || rename.signature().equals(create.signature())));
        before = fits && earlier.site().compareTo(at.site()) < 0 ? earlier : before;
      }
      at = before;
    }
    return at;
  }

  private void define(CatalogEntry entry, StatementSite source, CatalogEntry.CreateRoutine create) {
    Ddl.CreateRoutine syntax = create.syntax();
    // Where nothing overloads, a procedure may still share its name with a function.
    boolean apart =
        syntax.kind() == RoutineKind.PROCEDURE
            && !source.namespace().semantics().has(Trait.OVERLOADS);
    List<Timeline<List<Routine>>> timelines =
        bySignature.computeIfAbsent(
            create.signature() + (apart ? "!" : ""), key -> new ArrayList<>(1));
    Timeline<List<Routine>> timeline = DatabaseMatcher.timelineOf(entry, timelines);
    if (timeline == null) {
      timeline = new Timeline<>(entry.name());
      timelines.add(timeline);
    }
    CatalogEntry declaration = declarations.get(declarationKey(create));
    Routine routine =
        new Routine(
            catalog,
            entry,
            source,
            create,
            declaration == null
                ? null
                : ((CatalogEntry.CreateRoutine) declaration.action()).syntax());
    all.add(routine);
    Timeline.Version<List<Routine>> last = timeline.last();
    boolean exists = last != null && !last.dropped();
    if (exists && syntax.mode() == Ddl.Mode.IF_NOT_EXISTS) {
      return;
    }
    List<Routine> candidates = new ArrayList<>(1);
    boolean replaces = syntax.mode() != Ddl.Mode.CREATE || source.namespace().inPackage() != null;
    if (last != null && exists && !replaces) {
      last.value().stream()
          .filter(other -> !text(other).equals(text(routine)))
          .forEach(candidates::add);
    } else {
      endLives(timeline, entry.site());
    }
    candidates.add(routine);
    timeline.define(entry.site(), List.copyOf(candidates), replaces && exists);
  }

  private static void endLives(Timeline<List<Routine>> timeline, StatementSite site) {
    Timeline.Version<List<Routine>> last = timeline.last();
    if (last != null) {
      last.value().forEach(routine -> routine.replacedAt(site));
    }
  }

  private static String text(Routine routine) {
    SyntaxNode body = Objects.requireNonNullElse(routine.syntax().body(), routine.syntax());
    return Whitespace.ANY.removeFrom(routine.document().text(body));
  }
}
