package dev.calcitelineage.internal.catalog;

import dev.calcitelineage.internal.routine.DependencyGraph;
import dev.calcitelineage.internal.routine.SessionVariable;
import dev.calcitelineage.internal.routine.TableSlot;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.util.FixpointCell;
import dev.calcitelineage.metadata.Slot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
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
  static final String ANY_TABLE = "\0tables";
  static final String ANY_COPY = "\0copies";

  /** Stands for the schema of the temporary tables that routines make. No name can spell it. */
  static final String ROUTINE_TABLES = "\0t";

  /** Sources are shared for this many columns; beyond that, memory matters more than the saving. */
  private static final int MAX_SHARED_COLUMNS = 300_000;

  private static final int MAX_SUGGESTIONS = 3;

  /** How many definitions may hold their statement's lineage until that statement's turn. */
  private static final int MAX_WAITING = 2048;

  private final BodyAnalyzer bodies;
  private final @Nullable Identifier defaultDatabase;
  private final Map<String, Map<String, NameBucket>> byName = new HashMap<>();
  private final Map<String, NameBucket> routineBuckets = new LinkedHashMap<>();
  private final Map<String, Slot> globals = new ConcurrentHashMap<>();
  private final NameSuggester routineNames = new NameSuggester();
  private final AtomicInteger sharedColumns = new AtomicInteger();
  private final Deque<DefinitionAnalysis> waiting = new ArrayDeque<>();

  /**
   * The keys that the definitions under each key looked up; null if the catalog will never change.
   */
  private final @Nullable DependencyGraph<String> dependents;

  /** The buckets whose definitions have looked something up, by their keys. */
  private final Map<String, NameBucket> dependentBuckets = new ConcurrentHashMap<>();

  private final Set<String> changed = new HashSet<>();
  private boolean temporaries;
  private boolean synonyms;
  private boolean copies;
  private boolean migrations;

  /**
   * Reports leave {@code defaultDatabase} out of names. A catalog that {@code changes} tracks
   * dependencies.
   */
  public Catalog(BodyAnalyzer bodies, @Nullable Identifier defaultDatabase, boolean changes) {
    this.defaultDatabase = defaultDatabase;
    this.bodies = bodies;
    this.dependents = changes ? new DependencyGraph<>() : null;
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

  public void add(CatalogEntry entry) {
    String name = entry.name().name().lower();
    String schemaKey = entry.schemaKey();
    NameBucket bucket =
        byName
            .computeIfAbsent(name, key -> new HashMap<>(2))
            .computeIfAbsent(schemaKey, key -> new NameBucket(this, key(schemaKey, name)));
    bucket.entries.add(entry);
    temporaries |= entry.temporary();
    migrations |= entry.site().isMigration();
    copies |= entry.space() == CatalogEntry.Space.CONTAINER;
    synonyms |=
        entry.action() instanceof CatalogEntry.Create create && create.kind() == Table.Kind.SYNONYM;
    if (entry.space() == CatalogEntry.Space.ROUTINE) {
      routineBuckets.put(bucket.key, bucket);
    }
    touch(entry, bucket, 1);
  }

  public void remove(CatalogEntry entry) {
    NameBucket bucket = Objects.requireNonNull(bucketOf(entry));
    bucket.entries.removeIf(other -> other == entry);
    touch(entry, bucket, -1);
  }

  private void touch(CatalogEntry entry, NameBucket bucket, int count) {
    String name = entry.name().name().lower();
    if (entry.action() instanceof CatalogEntry.CreateRoutine && !entry.temporary()) {
      routineNames.count(name, count);
    }
    bucket.reset();
    if (dependents != null) {
      changed.add(bucket.key);
      changed.add(key(ANY_SCHEMA, name));
      if (entry.space() == CatalogEntry.Space.CONTAINER) {
        changed.add(key(ANY_SCHEMA, ANY_COPY));
      } else if (entry.space() == CatalogEntry.Space.TABLE) {
        changed.add(key(ANY_SCHEMA, ANY_TABLE));
      }
    }
  }

  /**
   * Forgets all that was worked out from what has been added or removed since the last call.
   *
   * @return the keys of everything that may now give another answer
   */
  public Set<String> invalidate() {
    if (routineNames.settle()) {
      changed.add(key(ANY_SCHEMA, ANY_ROUTINE));
    }
    Set<String> stale = dependents == null ? Set.of() : dependents.invalidate(changed);
    changed.clear();
    stale.stream()
        .map(dependentBuckets::remove)
        .filter(Objects::nonNull)
        .forEach(NameBucket::reset);
    return stale;
  }

  /** A resolver for a statement; {@code dependencies} takes the keys that it tries. */
  public NameResolver resolver(
      Namespace namespace, ResolutionPoint point, @Nullable Consumer<String> dependencies) {
    return new NameResolver(this, namespace, point, FixpointCell.Reader.DIRECT, dependencies);
  }

  NameResolver resolverOf(CatalogEntry entry, ResolutionPoint point, FixpointCell.Reader reader) {
    return new NameResolver(
        this,
        entry.site().namespace(),
        point,
        reader,
        dependents == null ? null : key -> depend(entry, key));
  }

  private void depend(CatalogEntry entry, String key) {
    if (dependents != null) {
      NameBucket bucket = Objects.requireNonNull(bucketOf(entry));
      dependentBuckets.put(bucket.key, bucket);
      dependents.add(bucket.key, key);
    }
  }

  /** The one slot of a variable that outlives a routine, or that nothing declares. */
  public Slot global(String name) {
    return globals.computeIfAbsent(name, Slot::new);
  }

  /** The one slot of sessions' temporary tables of that name, so that a routine can use them. */
  public TableSlot temporaryTable(Identifier name) {
    return (TableSlot) globals.computeIfAbsent('\0' + name.lower(), key -> new TableSlot(name));
  }

  /** The one slot of state that the engine keeps for each session. */
  public Slot sessionVariable(String label) {
    return globals.computeIfAbsent("\0\0" + label, key -> new SessionVariable(label));
  }

  /** The one slot of a package's variable. */
  public Slot packageVariable(String label, QualifiedName owner) {
    return globals.computeIfAbsent("\0\0" + label, key -> new PackageSlot(label, owner));
  }

  /** Every routine, replaced and dropped ones too, in the order of their definitions. */
  public List<Routine> routines() {
    List<Routine> routines = new ArrayList<>();
    for (NameBucket bucket : routineBuckets.values()) {
      routines.addAll(bucket.timelines().routines());
    }
    routines.sort((a, b) -> order(a.entry, b.entry));
    return routines;
  }

  /** The tables and views as they finally are, in the order of their last definitions. */
  public List<Table> tables() {
    List<Table> tables = new ArrayList<>();
    for (Map<String, NameBucket> schemas : byName.values()) {
      for (NameBucket bucket : schemas.values()) {
        for (Timeline<Table> timeline : bucket.timelines().tables()) {
          Timeline.Version<Table> last = Objects.requireNonNull(timeline.last());
          boolean gone =
              last.dropped() && (last.site().isMigration() || last.site().sameFile(last.defined()));
          if (!gone && !last.value().isTemporary() && last.value().kind() != Table.Kind.SYNONYM) {
            tables.add(last.value());
          }
        }
      }
    }
    tables.sort((a, b) -> order(a.entry, b.entry));
    return tables;
  }

  static int order(CatalogEntry a, CatalogEntry b) {
    int order = a.site().compareTo(b.site());
    return order != 0 ? order : a.name().toString().compareTo(b.name().toString());
  }

  BodyAnalyzer bodies() {
    return bodies;
  }

  boolean reserve(int columns) {
    return dependents != null
        || (sharedColumns.get() < MAX_SHARED_COLUMNS
            && sharedColumns.addAndGet(columns) <= MAX_SHARED_COLUMNS);
  }

  /**
   * Notes a new analysis. The oldest gives its lineage up, and its statement is then bound again.
   */
  void hold(DefinitionAnalysis analysis) {
    synchronized (waiting) {
      waiting.add(analysis);
      if (waiting.size() > MAX_WAITING) {
        waiting.remove().takeExecution();
      }
    }
  }

  /** The type, or an equal one that another version of the entry's name has. */
  DataType shared(CatalogEntry entry, DataType type) {
    NameBucket bucket = bucketOf(entry);
    return bucket == null || bucket.entries.size() == 1 ? type : bucket.shared(type);
  }

  /** Notes that a table shares its columns, which an older version of it may then stop doing. */
  void sharesColumns(Table table) {
    NameBucket bucket = bucketOf(table.entry);
    Table older = bucket == null ? null : bucket.displace(table);
    if (older != null) {
      sharedColumns.addAndGet(-older.releaseColumns());
    }
  }

  boolean hasName(Identifier name) {
    return byName.containsKey(name.lower());
  }

  /** Whether a migration defines or drops something. */
  public boolean hasMigrations() {
    return migrations;
  }

  boolean hasCopies() {
    return copies;
  }

  /** The names that start so and that any table or view ever had. */
  List<QualifiedName> tableNames(String prefix) {
    String lower = prefix.toLowerCase(Locale.ROOT);
    return byName.entrySet().stream()
        .filter(named -> named.getKey().startsWith(lower))
        .flatMap(named -> named.getValue().values().stream())
        .flatMap(bucket -> bucket.created(CatalogEntry.Space.TABLE).stream())
        .filter(name -> !name.name().exact() || name.name().name().startsWith(prefix))
        .sorted(Comparator.comparing(QualifiedName::toString))
        .toList();
  }

  /** Whether any table or view ever stood in a schema of that name. */
  boolean hasTablesIn(Identifier schema) {
    return byName.values().stream()
        .map(schemas -> schemas.get(schema.lower()))
        .anyMatch(bucket -> bucket != null && !bucket.created(CatalogEntry.Space.TABLE).isEmpty());
  }

  boolean hasTemporaries() {
    return temporaries;
  }

  /** A catalog that may change is always searched, so that a later synonym finds its dependents. */
  boolean hasSynonyms() {
    return synonyms || dependents != null;
  }

  /** Whether a routine is defined, or may yet be. */
  public boolean mayHaveRoutines() {
    return !routineBuckets.isEmpty() || dependents != null;
  }

  @Nullable NameBucket bucket(String schemaKey, String name) {
    Map<String, NameBucket> schemas = byName.get(name);
    return schemas == null ? null : schemas.get(schemaKey);
  }

  private @Nullable NameBucket bucketOf(CatalogEntry entry) {
    return bucket(entry.schemaKey(), entry.name().name().lower());
  }

  /** The entries of one space under that name, on which the asker's name then depends. */
  List<CatalogEntry> entriesFor(CatalogEntry asker, QualifiedName name, CatalogEntry.Space space) {
    String schemaKey = CatalogEntry.schemaKey(name.schema());
    depend(asker, key(schemaKey, name.name().lower()));
    NameBucket bucket = bucket(schemaKey, name.name().lower());
    return bucket == null ? List.of() : bucket.entries(space);
  }

  /**
   * The entries of one space under that simple name, in any schema and in the order in which they
   * apply.
   */
  List<CatalogEntry> entries(Identifier name, CatalogEntry.Space space) {
    return byName.getOrDefault(name.lower(), Map.of()).values().stream()
        .flatMap(bucket -> bucket.entries(space).stream())
        .sorted(Catalog::order)
        .toList();
  }

  /** The first few full names that end in {@code name}. */
  List<String> labels(Identifier name, CatalogEntry.Space space) {
    Map<String, NameBucket> schemas = byName.get(name.lower());
    if (schemas == null) {
      return List.of();
    }
    return schemas.values().stream()
        .flatMap(bucket -> bucket.created(space).stream())
        .map(this::label)
        .distinct()
        .sorted()
        .limit(MAX_SUGGESTIONS)
        .toList();
  }

  String nearestRoutine(String name) {
    return routineNames.nearest(name);
  }
}
