package dev.calcitelineage.catalog;

import dev.calcitelineage.metadata.Derived;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.syntax.tree.Identifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Every definition of a workspace. It is changed by one thread while nothing reads it, and is then
 * read by any number.
 *
 * <p>What a result depends on is named by keys, one for each name in each schema that was tried.
 */
public final class Catalog {
  static final String ANY_SCHEMA = "*";
  static final String ANY_ROUTINE = "*";

  /** Sources are shared for this many columns; beyond that, memory matters more than the saving. */
  private static final int MAX_SHARED_COLUMNS = 300_000;

  private static final int MAX_SUGGESTIONS = 3;

  private final Bodies bodies;
  private final @Nullable Identifier defaultDatabase;
  private final Map<String, Map<String, Bucket>> byName = new HashMap<>();
  private final Map<String, Bucket> routineBuckets = new LinkedHashMap<>();
  private final Map<String, Slot> globals = new ConcurrentHashMap<>();
  private final NearestNames routineNames = new NearestNames();
  private final AtomicInteger sharedColumns = new AtomicInteger();

  /** The definitions that looked each key up; null if the catalog will never change. */
  private final @Nullable Map<String, Set<Bucket>> dependents;

  private final Set<String> changed = new HashSet<>();
  private boolean temporaries;
  private boolean synonyms;

  /**
   * Reports leave {@code defaultDatabase} out of names. A catalog that {@code changes} tracks
   * dependencies.
   */
  public Catalog(Bodies bodies, @Nullable Identifier defaultDatabase, boolean changes) {
    this.defaultDatabase = defaultDatabase;
    this.bodies = bodies;
    this.dependents = changes ? new ConcurrentHashMap<>() : null;
  }

  static String key(String schemaKey, String name) {
    return schemaKey + '.' + name;
  }

  /** The name in reports. */
  public String label(QualifiedName name) {
    boolean implied =
        defaultDatabase != null
            && name.database() != null
            && name.database().lower().equals(defaultDatabase.lower());
    return (implied ? new QualifiedName(null, name.schema(), name.name()) : name).toString();
  }

  public void add(Entry entry) {
    String name = entry.name().name().lower();
    String schemaKey = entry.schemaKey();
    Bucket bucket =
        byName
            .computeIfAbsent(name, key -> new HashMap<>(2))
            .computeIfAbsent(schemaKey, key -> new Bucket(this, key(schemaKey, name)));
    bucket.entries.add(entry);
    temporaries |= entry.temporary();
    synonyms |=
        entry.action() instanceof Entry.Create create && create.kind() == Table.Kind.SYNONYM;
    if (entry.space() == Entry.Space.ROUTINE) {
      routineBuckets.put(bucket.key, bucket);
    }
    touch(entry, bucket, 1);
  }

  public void remove(Entry entry) {
    Bucket bucket = Objects.requireNonNull(bucketOf(entry));
    bucket.entries.removeIf(other -> other == entry);
    touch(entry, bucket, -1);
  }

  private void touch(Entry entry, Bucket bucket, int count) {
    String name = entry.name().name().lower();
    if (entry.action() instanceof Entry.CreateRoutine && !entry.temporary()) {
      routineNames.count(name, count);
    }
    bucket.reset();
    if (dependents != null) {
      changed.add(bucket.key);
      changed.add(key(ANY_SCHEMA, name));
    }
  }

  /**
   * Forgets all that was worked out from what has been added or removed since the last call.
   *
   * @return the keys of everything that may now give another answer
   */
  public Set<String> settle() {
    if (routineNames.settle()) {
      changed.add(key(ANY_SCHEMA, ANY_ROUTINE));
    }
    Set<String> stale = new HashSet<>(changed);
    Deque<String> queue = new ArrayDeque<>(changed);
    changed.clear();
    while (dependents != null && !queue.isEmpty()) {
      for (Bucket bucket :
          Objects.requireNonNullElse(dependents.remove(queue.pop()), Set.<Bucket>of())) {
        bucket.reset();
        if (stale.add(bucket.key)) {
          queue.add(bucket.key);
        }
      }
    }
    return stale;
  }

  /** A resolver for a statement; {@code dependencies} takes the keys that it tries. */
  public Resolver resolver(
      Namespace namespace, Viewpoint viewpoint, @Nullable Consumer<String> dependencies) {
    return new Resolver(this, namespace, viewpoint, Derived.Reader.DIRECT, dependencies);
  }

  Resolver resolverOf(Entry entry, Viewpoint viewpoint, Derived.Reader reader) {
    return new Resolver(
        this,
        entry.site().namespace(),
        viewpoint,
        reader,
        dependents == null ? null : key -> depend(entry, key));
  }

  private void depend(Entry entry, String key) {
    if (dependents != null) {
      dependents
          .computeIfAbsent(key, unused -> ConcurrentHashMap.newKeySet())
          .add(Objects.requireNonNull(bucketOf(entry)));
    }
  }

  /** The one slot of a variable that outlives a routine, or that nothing declares. */
  public Slot global(String name) {
    return globals.computeIfAbsent(name, Slot::new);
  }

  /** The one slot of sessions' temporary tables of that name, so that a routine can use them. */
  public Slot temporaryTable(Identifier name) {
    return globals.computeIfAbsent('\0' + name.lower(), key -> new Slot(name.lower()));
  }

  /** Every routine, replaced and dropped ones too, in the order of their definitions. */
  public List<Routine> routines() {
    List<Routine> routines = new ArrayList<>();
    for (Bucket bucket : routineBuckets.values()) {
      routines.addAll(bucket.timelines().routines());
    }
    routines.sort((a, b) -> order(a.entry, b.entry));
    return routines;
  }

  /** The tables and views as they finally are, in the order of their last definitions. */
  public List<Table> tables() {
    List<Table> tables = new ArrayList<>();
    for (Map<String, Bucket> schemas : byName.values()) {
      for (Bucket bucket : schemas.values()) {
        for (Timeline<Table> timeline : bucket.timelines().tables()) {
          Timeline.Version<Table> last = Objects.requireNonNull(timeline.last());
          boolean gone = last.dropped() && last.site().sameFile(last.defined());
          if (!gone && !last.value().isTemporary() && last.value().kind() != Table.Kind.SYNONYM) {
            tables.add(last.value());
          }
        }
      }
    }
    tables.sort((a, b) -> order(a.entry, b.entry));
    return tables;
  }

  private static int order(Entry a, Entry b) {
    int order = a.site().compareTo(b.site());
    return order != 0 ? order : a.name().toString().compareTo(b.name().toString());
  }

  Bodies bodies() {
    return bodies;
  }

  boolean reserve(int columns) {
    return dependents != null
        || (sharedColumns.get() < MAX_SHARED_COLUMNS
            && sharedColumns.addAndGet(columns) <= MAX_SHARED_COLUMNS);
  }

  boolean hasName(Identifier name) {
    return byName.containsKey(name.lower());
  }

  boolean hasTemporaries() {
    return temporaries;
  }

  /** A catalog that may change is always searched, so that a later synonym finds its dependents. */
  boolean hasSynonyms() {
    return synonyms || dependents != null;
  }

  @Nullable Bucket bucket(String schemaKey, String name) {
    Map<String, Bucket> schemas = byName.get(name);
    return schemas == null ? null : schemas.get(schemaKey);
  }

  private @Nullable Bucket bucketOf(Entry entry) {
    return bucket(entry.schemaKey(), entry.name().name().lower());
  }

  List<Entry> routineEntries(QualifiedName name, Entry asker) {
    String schemaKey = Entry.schemaKey(name.schema());
    depend(asker, key(schemaKey, name.name().lower()));
    Bucket bucket = bucket(schemaKey, name.name().lower());
    return bucket == null ? List.of() : bucket.entries(Entry.Space.ROUTINE);
  }

  /** The first few full names that end in {@code name}. */
  List<String> labels(Identifier name, Entry.Space space) {
    Map<String, Bucket> schemas = byName.get(name.lower());
    if (schemas == null) {
      return List.of();
    }
    return schemas.values().stream()
        .flatMap(bucket -> bucket.entries.stream())
        .filter(entry -> entry.space() == space && !entry.temporary())
        .filter(
            entry ->
                entry.action() instanceof Entry.Create
                    || entry.action() instanceof Entry.CreateRoutine)
        .map(entry -> label(entry.name()))
        .distinct()
        .sorted()
        .limit(MAX_SUGGESTIONS)
        .toList();
  }

  String nearestRoutine(String name) {
    return routineNames.nearest(name);
  }
}
