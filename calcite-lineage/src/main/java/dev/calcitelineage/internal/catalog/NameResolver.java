package dev.calcitelineage.internal.catalog;

import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.internal.type.UserType;
import dev.calcitelineage.internal.util.FixpointCell;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks names up for one statement or one body, and notes what the answers depended on. */
public final class NameResolver {
  private static final int MAX_SYNONYM_HOPS = 16;
  private static final Identifier PUBLIC = Identifier.loose("PUBLIC");

  /**
   * The answer for a table's name.
   *
   * @param name what was looked for in the end, after any synonyms
   * @param droppedAt where another file drops the table
   */
  public record FoundTable(
      @Nullable Table table, Name name, Namespace namespace, @Nullable StatementSite droppedAt) {}

  /** A routine that a name may mean; {@code droppedAt} is where another file drops it. */
  public record FoundRoutine(Routine routine, @Nullable StatementSite droppedAt) {}

  /** A variable or cursor of a package. */
  public record Member(
      QualifiedName owner, String label, Statement declaration, StatementSite site) {}

  private final Catalog catalog;
  private final FixpointCell.Reader reader;
  private final @Nullable Consumer<String> dependencies;
  private final ResolvedVersions versions;
  private final Position position;
  private Namespace namespace;

  /** How far a script has got. All resolvers of one statement move on together. */
  private static final class Position {
    ResolutionPoint point;

    Position(ResolutionPoint point) {
      this.point = point;
    }
  }

  NameResolver(
      Catalog catalog,
      Namespace namespace,
      ResolutionPoint point,
      FixpointCell.Reader reader,
      @Nullable Consumer<String> dependencies) {
    this.catalog = catalog;
    this.namespace = namespace;
    this.position = new Position(point);
    this.versions = new ResolvedVersions();
    this.reader = reader;
    this.dependencies = dependencies;
  }

  private NameResolver(NameResolver outer, Namespace namespace) {
    this.catalog = outer.catalog;
    this.namespace = namespace;
    this.position = outer.position;
    this.versions = outer.versions;
    this.reader = outer.reader;
    this.dependencies = outer.dependencies;
  }

  /**
   * A resolver for text that has a namespace of its own, which notes its findings with this one's.
   */
  public NameResolver in(Namespace other) {
    return new NameResolver(this, other);
  }

  public Catalog catalog() {
    return catalog;
  }

  public FixpointCell.Reader reader() {
    return reader;
  }

  public ResolvedVersions versions() {
    return versions;
  }

  public Namespace namespace() {
    return namespace;
  }

  public ResolutionPoint point() {
    return position.point;
  }

  /** Applies USE or SET search_path to the statements that follow. */
  public void enter(Namespace newNamespace) {
    namespace = newNamespace;
  }

  /** Moves past a definition, so that the statements that follow see it. */
  public void moveTo(ResolutionPoint newPoint) {
    position.point = newPoint;
  }

  /** A table or view, through any synonyms. */
  public FoundTable table(Name name) {
    Name wanted = name;
    Namespace in = namespace;
    for (int hops = 0; hops < MAX_SYNONYM_HOPS; hops++) {
      Timeline.Version<Table> version = only(find(wanted, in, false, NameBucket.Timelines::tables));
      Table copy = copied(wanted, in, version);
      if (copy != null) {
        return new FoundTable(copy, wanted, in, null);
      }
      if (version == null) {
        break;
      }
      Table table = version.value();
      if (!(table.recipe instanceof Table.Synonym synonym)) {
        return new FoundTable(table, wanted, in, version.dropped() ? version.site() : null);
      }
      wanted = synonym.target();
      in = table.entry.site().namespace();
    }
    return new FoundTable(null, wanted, in, null);
  }

  /** The table that came to have that name with its whole schema, later than {@code own} did. */
  private @Nullable Table copied(Name name, Namespace in, Timeline.@Nullable Version<Table> own) {
    depend(Catalog.ANY_SCHEMA, Catalog.ANY_COPY);
    if (!catalog.hasCopies() || (own != null && own.value().isTemporary())) {
      return null;
    }
    return new SchemaCopies(this)
        .find(
            own == null ? in.qualify(name) : own.value().name(),
            own == null ? null : own.defined());
  }

  /** The table of that whole name as a statement at {@code site} sees it, leaving copies aside. */
  Timeline.@Nullable Version<Table> definedAt(QualifiedName name, StatementSite site) {
    NameResolver there =
        new NameResolver(catalog, site.namespace(), ResolutionPoint.at(site), reader, dependencies);
    return there.only(
        there.find(
            new Name(name.parts(), 0, 0), site.namespace(), false, NameBucket.Timelines::tables));
  }

  /** The statements that clone, rename or swap a schema or a database into that name. */
  List<CatalogEntry> copiesInto(Identifier name) {
    NameBucket bucket = bucket("", name);
    return bucket == null ? List.of() : bucket.entries(CatalogEntry.Space.CONTAINER);
  }

  /** All that statements do to the table of that name. */
  List<CatalogEntry> entriesOf(QualifiedName name) {
    NameBucket bucket = bucket(CatalogEntry.schemaKey(name.schema()), name.name());
    return bucket == null
        ? List.of()
        : bucket.entries(CatalogEntry.Space.TABLE).stream()
            .filter(entry -> entry.name().mayBe(name))
            .toList();
  }

  /** The entries that make or end a link of inheritance to or from that table. */
  List<CatalogEntry> links(Table table) {
    NameBucket bucket = bucket(CatalogEntry.schemaKey(table.name().schema()), table.name().name());
    return bucket == null ? List.of() : bucket.entries(CatalogEntry.Space.INHERITANCE);
  }

  /** The name of every table and view. */
  List<QualifiedName> tableNames() {
    depend(Catalog.ANY_SCHEMA, Catalog.ANY_TABLE);
    return catalog.tableNames("");
  }

  /** The tables that inherit from that one here, or are its partitions. */
  public List<Table> children(Table parent) {
    Set<Table> found = new LinkedHashSet<>();
    for (CatalogEntry entry : links(parent)) {
      CatalogEntry.Inherit link = (CatalogEntry.Inherit) entry.action();
      Table child =
          entry.site().compareTo(position.point.site) < 0 && first(link.parent()) == parent
              ? first(link.child())
              : null;
      if (child != null && link.ends()) {
        found.remove(child);
      } else if (child != null) {
        found.add(child);
      }
    }
    return List.copyOf(found);
  }

  private @Nullable Table first(List<QualifiedName> candidates) {
    return candidates.stream()
        .map(name -> table(new Name(name.parts(), 0, 0)).table())
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The tables and views of a schema or a database whose names start so, the latest last. */
  public List<Table> tablesIn(Container container, String prefix) {
    depend(Catalog.ANY_SCHEMA, Catalog.ANY_TABLE);
    Set<Table> found = new LinkedHashSet<>();
    for (QualifiedName name : catalog.tableNames(prefix)) {
      FoundTable one = table(new Name(container.holding(name).parts(), 0, 0));
      Table table = one.table();
      if (table != null && !table.isTemporary() && container.holds(table.name())) {
        found.add(table);
      }
    }
    return found.stream().sorted((a, b) -> Catalog.order(a.entry, b.entry)).toList();
  }

  public @Nullable DataType type(Name name) {
    Timeline.Version<Table> version =
        only(find(name, namespace, true, NameBucket.Timelines::types));
    return version == null ? null : version.value().type(reader);
  }

  /**
   * Of tables in several databases, the one of this file; otherwise it is not known which is meant.
   */
  private Timeline.@Nullable Version<Table> only(List<Timeline.Version<Table>> versions) {
    if (versions.size() <= 1) {
      return versions.isEmpty() ? null : versions.get(0);
    }
    List<Timeline.Version<Table>> near =
        versions.stream().filter(version -> version.site().sameFile(position.point.site)).toList();
    return near.size() == 1 ? near.get(0) : null;
  }

  /** The routines of that name, as a list for each schema of the search path that has any. */
  public List<List<FoundRoutine>> routines(Name name) {
    List<List<FoundRoutine>> found = routinesNamed(name, namespace);
    Name shared = found.isEmpty() ? namespace.inFallback(name) : null;
    if (shared != null) {
      found = routinesNamed(shared, namespace);
    }
    if (!found.isEmpty() || !catalog.hasSynonyms()) {
      return found;
    }
    FoundTable whole = table(name);
    if (whole.name() != name) {
      return routinesNamed(whole.name(), whole.namespace());
    }
    if (name.isSimple() || !namespace.semantics().has(Trait.PACKAGES)) {
      return found;
    }
    FoundTable owner = table(new Name(name.parts().subList(0, name.parts().size() - 1), 0, 0));
    List<Identifier> parts = new ArrayList<>(owner.name().parts());
    parts.add(name.last());
    return routinesNamed(new Name(parts, 0, 0), owner.namespace());
  }

  private List<List<FoundRoutine>> routinesNamed(Name name, Namespace in) {
    if (dependencies == null && !catalog.hasName(in.scope().owned(name).last())) {
      return List.of();
    }
    List<List<FoundRoutine>> bySchema = new ArrayList<>(1);
    Name wanted = in.semantics().has(Trait.CASELESS_ROUTINES) ? inAnyCase(name) : name;
    for (SearchLocation place : places(wanted, in, true)) {
      List<FoundRoutine> routines = new ArrayList<>(1);
      for (Timeline.Version<List<Routine>> version :
          versions(place, NameBucket.Timelines::overloads)) {
        StatementSite droppedAt = version.dropped() ? version.site() : null;
        boolean ownFile = version.defined().sameFile(position.point.site);
        for (Routine routine : version.value()) {
          if (!ownFile || routine.entry.site().sameFile(position.point.site)) {
            routines.add(new FoundRoutine(routine, droppedAt));
          }
        }
      }
      if (!routines.isEmpty()) {
        bySchema.add(routines);
      }
    }
    return bySchema;
  }

  private static Name inAnyCase(Name name) {
    List<Identifier> parts = new ArrayList<>(name.parts());
    parts.set(parts.size() - 1, Identifier.loose(name.last().name()));
    return new Name(parts, name.start(), name.end());
  }

  /** A member of the package that {@code owner} names or, with none, of the current package. */
  public @Nullable Member member(@Nullable Name owner, Identifier name) {
    Identifier current = namespace.inPackage();
    Name wanted = owner != null || current == null ? owner : new Name(List.of(current), 0, 0);
    if (wanted == null) {
      return null;
    }
    for (Timeline.Version<CatalogEntry> version :
        find(wanted, namespace.ofDefiner(), false, NameBucket.Timelines::packages)) {
      CatalogEntry entry = version.value();
      for (Statement member : ((CatalogEntry.CreatePackage) entry.action()).members()) {
        if ((member instanceof Procedural.Declare variable && variable.name().matches(name))
            || (member instanceof Procedural.DeclareCursor cursor && cursor.name().matches(name))) {
          return new Member(entry.name(), entry.name() + "." + name, member, entry.site());
        }
      }
    }
    return null;
  }

  /** The procedures that initialise a package. */
  List<Routine> initializers(QualifiedName name) {
    NameBucket bucket = bucket(CatalogEntry.schemaKey(name.schema()), name.name());
    List<Routine> found = new ArrayList<>(1);
    for (Timeline<CatalogEntry> timeline :
        bucket == null ? List.<Timeline<CatalogEntry>>of() : bucket.timelines().packages()) {
      Timeline.Version<CatalogEntry> version = timeline.at(position.point);
      if (bucket != null && version != null) {
        bucket.initializer(version.value()).ifPresent(found::add);
      }
    }
    return found;
  }

  /**
   * The columns of the temporary tables of that name which routines make; null if none does. Where
   * they disagree, or one cannot be told without its routine, the columns are not known.
   */
  public @Nullable Shape routineTable(Identifier name) {
    NameBucket bucket = bucket(Catalog.ROUTINE_TABLES, name);
    Shape agreed = null;
    for (CatalogEntry entry :
        bucket == null
            ? List.<CatalogEntry>of()
            : bucket.entries(CatalogEntry.Space.ROUTINE_TABLE)) {
      List<ColumnDefinition> columns = ((CatalogEntry.RoutineTable) entry.action()).columns();
      Shape shape =
          columns == null
              ? Shape.OPEN
              : new TypeResolver(in(entry.site().namespace())).shape(columns);
      if (agreed != null && !agreed.names().equals(shape.names())) {
        return Shape.OPEN;
      }
      agreed = agreed != null ? agreed : shape;
    }
    return agreed;
  }

  /** The object types that are declared directly under that one. */
  List<UserType> subtypes(UserType type) {
    Identifier name = type.simpleName();
    depend(Catalog.ANY_SCHEMA, name.lower());
    List<UserType> found = new ArrayList<>(0);
    for (CatalogEntry entry : catalog.entries(name, CatalogEntry.Space.SUBTYPE)) {
      DataType current =
          type(new Name(((CatalogEntry.Subtype) entry.action()).name().parts(), 0, 0));
      UserType subtype = current == null ? null : current.objectType();
      if (subtype != null && subtype.distanceTo(type) == 1 && !found.contains(subtype)) {
        found.add(subtype);
      }
    }
    return found;
  }

  /** A trigger or rule: its table, and the names that it gives the old and the new rows. */
  public record FoundTrigger(
      @Nullable Table table, List<Identifier> rowNames, boolean beforeInsert) {}

  /** The triggers that are on the table of that name, or that run the function of that name. */
  public List<FoundTrigger> triggers(QualifiedName name) {
    depend(Catalog.ANY_SCHEMA, name.name().lower());
    List<FoundTrigger> found = new ArrayList<>(0);
    for (CatalogEntry entry : catalog.entries(name.name(), CatalogEntry.Space.TRIGGER)) {
      if (entry.action() instanceof CatalogEntry.Trigger trigger
          && (entry.name().schema() == null || entry.name().mayBe(name))) {
        found.add(
            new FoundTrigger(
                in(entry.site().namespace()).table(trigger.table()).table(),
                trigger.rowNames(),
                trigger.beforeInsert()));
      }
    }
    return found;
  }

  /**
   * A resolver like this one, for use after the analysis that this one served has been finished.
   */
  public NameResolver afterwards() {
    return new NameResolver(
        catalog, namespace, position.point, FixpointCell.Reader.DIRECT, dependencies);
  }

  /** The permanent table or view that the statement at {@code site} defines. */
  public @Nullable Table tableMadeAt(StatementSite site, QualifiedName name) {
    NameBucket bucket = bucket(CatalogEntry.schemaKey(name.schema()), name.name());
    for (Timeline<Table> timeline :
        bucket == null ? List.<Timeline<Table>>of() : bucket.timelines().tables()) {
      Table table = timeline.definedAt(site);
      if (table != null) {
        return table;
      }
    }
    return null;
  }

  /** The routine that the statement at {@code site} defines. */
  public @Nullable Routine routineMadeAt(
      StatementSite site, QualifiedName name, boolean temporary) {
    NameBucket bucket =
        bucket(
            temporary ? site.document().sessionKey() : CatalogEntry.schemaKey(name.schema()),
            name.name());
    for (Routine routine : bucket == null ? List.<Routine>of() : bucket.timelines().routines()) {
      if (routine.entry.site().compareTo(site) == 0) {
        return routine;
      }
    }
    return null;
  }

  /** The timelines of all that outlives a session and that the name may mean, at any time. */
  <T> List<Timeline<T>> timelines(
      Name name, boolean packaged, Function<NameBucket.Timelines, List<Timeline<T>>> space) {
    List<Timeline<T>> found = new ArrayList<>(1);
    for (SearchLocation place : places(name, namespace, packaged)) {
      NameBucket bucket = place.temporary ? null : bucket(place.schemaKey, place.name.name());
      if (bucket != null) {
        found.addAll(
            DatabaseMatcher.meant(place.name, place.strict, space.apply(bucket.timelines())));
      }
    }
    return found;
  }

  /** The statements of migrations that drop more than they name, in order. */
  List<CatalogEntry> sweeps() {
    NameBucket bucket = bucket("", CatalogEntry.Sweep.NAME);
    return bucket == null ? List.of() : bucket.entries(CatalogEntry.Space.SWEEP);
  }

  /** One place to look. */
  private record SearchLocation(
      String schemaKey, QualifiedName name, boolean strict, boolean temporary) {}

  private List<SearchLocation> places(Name name, Namespace from, boolean packaged) {
    Namespace in = packaged ? from.ofDefiner() : from;
    QualifiedName written = in.written(name);
    Identifier simple = written.name();
    Identifier schema = written.schema();
    List<SearchLocation> places = new ArrayList<>(2);
    if (in.server() == null && (catalog.hasTemporaries() || dependencies != null)) {
      places.add(
          new SearchLocation(
              position.point.site.document().sessionKey(), in.qualify(name), false, true));
    }
    boolean packages = packaged && in.semantics().has(Trait.PACKAGES);
    if (schema != null) {
      boolean strict =
          in.server() != null
              || (written.database() != null
                  && !in.semantics().has(Trait.LOOSE_DATABASES)
                  && !packages);
      Identifier database =
          written.database() != null ? written.database() : packages ? in.schema() : in.database();
      places.add(
          new SearchLocation(
              schema.lower(), new QualifiedName(database, schema, simple), strict, false));
      return places;
    }
    if (packages && in.inPackage() != null) {
      places.add(
          new SearchLocation(
              in.inPackage().lower(),
              new QualifiedName(in.schema(), in.inPackage(), simple),
              false,
              false));
    }
    for (Identifier onPath : in.searchPath()) {
      places.add(
          new SearchLocation(
              onPath.lower(), new QualifiedName(in.database(), onPath, simple), false, false));
    }
    // What was defined with no known schema may be in any that is current.
    places.add(new SearchLocation("", written, false, false));
    // A caller whose schema is not known may be the definer.
    Identifier definer = in.searchPath().isEmpty() ? in.definer() : null;
    if (definer != null) {
      places.add(
          new SearchLocation(
              definer.lower(), new QualifiedName(in.database(), definer, simple), false, false));
    }
    if (in.semantics().has(Trait.PUBLIC_SYNONYMS)) {
      places.add(
          new SearchLocation(
              PUBLIC.lower(), new QualifiedName(null, PUBLIC, simple), false, false));
    }
    return places;
  }

  private <T> List<Timeline.Version<T>> find(
      Name name,
      Namespace in,
      boolean packaged,
      Function<NameBucket.Timelines, List<Timeline<T>>> space) {
    if (dependencies == null && !catalog.hasName(in.scope().owned(name).last())) {
      return List.of();
    }
    List<Timeline.Version<T>> dropped = List.of();
    for (SearchLocation place : places(name, in, packaged)) {
      if (place.temporary && !in.reachesTemporary(name)) {
        continue;
      }
      List<Timeline.Version<T>> versions = versions(place, space);
      if (place.temporary
          && !versions.isEmpty()
          && isOtherCase(versions.get(0).value(), name, in)) {
        // It is meant only if no permanent table is.
        dropped = versions.get(0).dropped() || name.last().exact() ? dropped : versions;
      } else if (!versions.isEmpty() && !versions.get(0).dropped()) {
        if (!place.temporary
            || !(versions.get(0).value() instanceof Table table)
            || !(in.isElsewhere(table.name()) || table.name().isGlobalTemporary())) {
          return versions;
        }
        // It stays the last resort, for code that runs in a schema other than its own.
        dropped = versions;
      }
      dropped = dropped.isEmpty() && !place.temporary ? versions : dropped;
    }
    return dropped;
  }

  private static boolean isOtherCase(Object found, Name name, Namespace in) {
    return found instanceof Table table
        && !table.name().name().name().equals(name.last().name())
        && (name.last().exact() || in.semantics().has(Trait.CASE_BREAKS_TIES));
  }

  private <T> List<Timeline.Version<T>> versions(
      SearchLocation place, Function<NameBucket.Timelines, List<Timeline<T>>> space) {
    NameBucket bucket = bucket(place.schemaKey, place.name.name());
    if (bucket == null) {
      return List.of();
    }
    List<Timeline<T>> all = space.apply(bucket.timelines());
    List<Timeline.Version<T>> versions = new ArrayList<>(1);
    boolean breaksTies = all.size() > 1 && namespace.semantics().has(Trait.CASE_BREAKS_TIES);
    for (Timeline<T> timeline :
        place.temporary ? all : DatabaseMatcher.meant(place.name, place.strict, all)) {
      Timeline.Version<T> version = timeline.at(position.point);
      if (!timeline.isStable()) {
        this.versions.take(timeline, version);
      }
      // A session's objects do not exist before they are made, except to a body that runs later.
      boolean early =
          place.temporary
              && version != null
              && !position.point.followsChanges
              && version.site().compareTo(position.point.site) >= 0;
      if (version != null && !early) {
        if (breaksTies && timeline.name.isSpeltAs(place.name)) {
          return List.of(version);
        }
        versions.add(version);
      }
    }
    return versions;
  }

  private @Nullable NameBucket bucket(String schemaKey, Identifier name) {
    depend(schemaKey, name.lower());
    return catalog.bucket(schemaKey, name.lower());
  }

  void depend(String schemaKey, String name) {
    if (dependencies != null) {
      dependencies.accept(Catalog.key(schemaKey, name));
    }
  }

  /** Whether any table or view ever stood in a schema of that name. */
  public boolean hasTablesIn(Identifier schema) {
    depend(Catalog.ANY_SCHEMA, Catalog.ANY_TABLE);
    return catalog.hasTablesIn(schema);
  }
}
