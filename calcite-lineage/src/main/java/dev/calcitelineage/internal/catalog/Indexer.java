package dev.calcitelineage.internal.catalog;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.calcitelineage.internal.dialect.ProcedureSpec;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the statements of one session into the entries that they make, without binding any. */
public final class Indexer {
  /** How far dynamic SQL inside dynamic SQL is followed. */
  public static final int MAX_DYNAMIC_DEPTH = 3;

  private static final Pattern CASCADE =
      Pattern.compile("(?i)(?<!(delete|update)\\s{1,40})\\bcascade\\b");

  private final Function<String, List<Statement>> dynamicParser;

  /** The session's tables, by their lower-case simple names. */
  private final Map<String, Name> temporaryTables = new LinkedHashMap<>();

  private final LastingTables lastingTables = new LastingTables();

  private final Set<Name> untilCommit = Sets.newIdentityHashSet();
  private final Set<String> temporaryRoutines = new HashSet<>();
  private final List<CatalogEntry> entries = new ArrayList<>();
  private Namespace namespace;

  /** The condition of the entries that are being made. */
  private CatalogEntry.@Nullable Guard guard;

  /** {@code dynamicParser} reads the constant text of dynamic SQL. */
  public Indexer(Namespace namespace, Function<String, List<Statement>> dynamicParser) {
    this.namespace = namespace;
    this.dynamicParser = dynamicParser;
  }

  public Namespace namespace() {
    return namespace;
  }

  public void enter(Namespace newNamespace) {
    namespace = newNamespace;
  }

  /** The entries made since the last call. */
  public List<CatalogEntry> take() {
    List<CatalogEntry> taken = List.copyOf(entries);
    entries.clear();
    return taken;
  }

  public void index(Statement statement, Document document) {
    index(statement, document, false, 0);
  }

  /** Indexes one statement. In a {@code scoped} block, the target of SELECT INTO is a variable. */
  private void index(Statement statement, Document document, boolean scoped, int dynamicDepth) {
    if (namespace.scope().migration()) {
      noteSweep(statement, document);
    }
    if (statement instanceof Statement.Use || statement instanceof Statement.Ignored) {
      if (statement instanceof Statement.Ignored ignored
          && (ignored.discardsTables() || ignored.endsTransaction())) {
        dropEnded(ignored, document);
      }
      if (statement instanceof Statement.Ignored ignored) {
        addKeys(ignored.mentions(), ignored, document);
        ignored.emptied().forEach(container -> dropAll(container, ignored, document));
      }
      namespace = namespace.after(statement);
    } else if (statement instanceof Ddl.Several several) {
      several.statements().forEach(inner -> index(inner, document, scoped, dynamicDepth));
    } else if (statement instanceof Ddl ddl) {
      // Where DDL cannot stand in a block, what looks like it is the block's own declaration.
      if (!(scoped && namespace.semantics().has(Trait.BLOCK_DECLARATIONS))) {
        define(ddl, document);
      }
    } else if (statement instanceof Dml.SelectInto into) {
      if (!scoped && createsTable(into, namespace)) {
        define(asCreate(into), document);
      }
    } else if (statement instanceof Dml write) {
      SchemaEvolution evolution = SchemaEvolution.of(write, document);
      if (evolution != null) {
        add(
            CatalogEntry.Space.TABLE,
            namespace.qualify(evolution.table()),
            StatementSite.of(document, write, namespace),
            isTemporaryTable(evolution.table()),
            new CatalogEntry.Evolve(evolution));
      }
    } else if (statement instanceof Procedural.Execute execute) {
      if (execute.server() == null) {
        indexText(
            execute.text(),
            namespace.at(null, execute.database()),
            execute,
            document,
            dynamicDepth);
      }
    } else if (statement instanceof Procedural.Call call) {
      BuiltInCall builtIn = BuiltInCall.of(call, namespace);
      for (Expr text :
          builtIn == null ? List.<Expr>of() : builtIn.arguments(ProcedureSpec.Use.SQL)) {
        indexText(text, namespace, call, document, dynamicDepth);
      }
    } else {
      boolean inside = scoped || (statement instanceof Procedural.Block block && block.scoped());
      for (Statement inner : nested(statement)) {
        index(inner, document, inside, dynamicDepth);
      }
    }
  }

  private void noteSweep(Statement statement, Document document) {
    String kind = statement instanceof Statement.Ignored ignored ? ignored.kind() : "";
    boolean schema = kind.equals("DROP_SCHEMA") || kind.equals("DROP_DATABASE");
    boolean drops =
        kind.startsWith("DROP")
            || statement instanceof Ddl.Drop
            || statement instanceof Ddl.Several
            || statement instanceof Ddl.AlterTable;
    if (schema || (drops && CASCADE.matcher(document.text(statement)).find())) {
      add(
          CatalogEntry.Space.SWEEP,
          new QualifiedName(null, null, CatalogEntry.Sweep.NAME),
          StatementSite.of(document, statement, namespace),
          false,
          new CatalogEntry.Sweep(schema));
    }
  }

  private void dropEnded(Statement.Ignored at, Document document) {
    for (Name table : List.copyOf(temporaryTables.values())) {
      if (at.discardsTables() || untilCommit.contains(table)) {
        define(
            new Ddl.Drop(Ddl.Drop.Kind.TABLE, table, null, null, at.start(), at.end()), document);
      }
    }
    untilCommit.clear();
  }

  private void addKeys(List<Statement.Mention> mentions, Statement at, Document document) {
    for (Statement.Mention mention : mentions) {
      if (mention.key() && !isTemporaryTable(mention.table())) {
        add(
            CatalogEntry.Space.KEY,
            namespace.qualify(mention.table()),
            StatementSite.of(document, at, namespace),
            false,
            new CatalogEntry.Key(mention.table(), mention.columns()));
      }
    }
  }

  /** Drops the tables that this session has made in a schema or a database. */
  private void dropAll(Statement.ContainerName name, Statement at, Document document) {
    Container container = Container.of(name.name(), name.database(), namespace);
    for (QualifiedName table : lastingTables.in(container)) {
      add(
          CatalogEntry.Space.TABLE,
          table,
          StatementSite.of(document, at, namespace),
          false,
          new CatalogEntry.Drop(null, false));
    }
  }

  private void indexText(
      Expr sql, Namespace inside, Statement at, Document document, int dynamicDepth) {
    if (sql instanceof Expr.Literal text && dynamicDepth < MAX_DYNAMIC_DEPTH) {
      Document embedded = document.embed(text.text(), at);
      Namespace outside = namespace;
      namespace = inside;
      dynamicParser
          .apply(text.text())
          .forEach(inner -> index(inner, embedded, false, dynamicDepth + 1));
      namespace = outside;
    }
  }

  /** The statements directly inside a block, a branch or a loop. */
  public static Iterable<Statement> nested(Statement statement) {
    if (statement instanceof Procedural.Block block) {
      return Iterables.concat(block.statements(), block.handlers());
    } else if (statement instanceof Procedural.If choice) {
      return choice.branches();
    } else if (statement instanceof Procedural.Loop loop) {
      return List.of(loop.body());
    } else if (statement instanceof Procedural.ForRange loop) {
      return List.of(loop.body());
    }
    return statement instanceof Procedural.ForRows loop ? List.of(loop.body()) : List.of();
  }

  /** Whether the target is a new table, unless a variable has its name. */
  public static boolean createsTable(Dml.SelectInto into, Namespace namespace) {
    return namespace.semantics().has(Trait.SELECT_INTO_CREATES)
        && into.targets().size() == 1
        && !into.targets().get(0).parts().get(0).name().matches("(?s)[@:].*");
  }

  /** SELECT INTO a new table, as the CREATE TABLE AS that it means. */
  public static Ddl.CreateTable asCreate(Dml.SelectInto into) {
    return new Ddl.CreateTable(
        into.targets().get(0),
        false,
        into.temporary(),
        Ddl.Mode.CREATE,
        List.of(),
        List.of(),
        into.query(),
        null,
        null,
        List.of(),
        into.start(),
        into.end());
  }

  private void define(Ddl ddl, Document document) {
    StatementSite site = StatementSite.of(document, ddl, namespace);
    if (ddl instanceof Ddl.CreateTable create) {
      createTable(create, site);
    } else if (ddl instanceof Ddl.AlterTable alter) {
      addKeys(alter.mentions(), alter, document);
      forEachCandidate(
          alter.name(),
          full -> alter(CatalogEntry.Space.TABLE, alter.name(), full, alter.changes(), site));
      for (Ddl.Change change : alter.changes()) {
        if (change instanceof Ddl.Inherit link) {
          inherit(namespace.candidates(link.child()), link.parent(), List.of(), link.ends(), site);
        }
      }
    } else if (ddl instanceof Ddl.CopySchema copy) {
      copySchema(copy.from(), copy.to(), copy.database(), site);
      if (copy.swaps()) {
        copySchema(copy.to(), copy.from(), copy.database(), site);
      }
    } else if (ddl instanceof Ddl.AlterType alter) {
      alter(
          CatalogEntry.Space.TYPE,
          alter.name(),
          namespace.qualify(alter.name()),
          alter.changes(),
          site);
    } else if (ddl instanceof Ddl.CreateType create) {
      QualifiedName name = namespace.qualify(create.name());
      createType(name, create, site, name.parts());
      createObjectType(name, create, site);
    } else if (ddl instanceof Ddl.CreateSynonym create) {
      Table.Recipe target = new Table.Synonym(create.target());
      QualifiedName name = namespace.qualify(create.name());
      QualifiedName other = namespace.qualify(create.target());
      // A synonym of itself would only hide the table.
      if (!name.matchesInSchema(other) || !QualifiedName.same(name.database(), other.database())) {
        add(
            CatalogEntry.Space.TABLE,
            name,
            site,
            false,
            new CatalogEntry.Create(Table.Kind.SYNONYM, Ddl.Mode.REPLACE, target));
      }
    } else if (ddl instanceof Ddl.CreateRoutine create) {
      boolean temporary = isTemporary(create, namespace);
      if (temporary) {
        temporaryRoutines.add(create.name().last().lower());
      }
      createRoutine(namespace.qualify(create.name()), create, site, temporary);
    } else if (ddl instanceof Ddl.RenameRoutine rename) {
      QualifiedName from = namespace.qualify(rename.name());
      String signature = SignatureKey.of(rename.parameterTypes(), namespace);
      add(CatalogEntry.Space.ROUTINE, from, site, false, new CatalogEntry.Drop(signature, true));
      add(
          CatalogEntry.Space.ROUTINE,
          namespace.renamed(from, rename.to()),
          site,
          false,
          new CatalogEntry.RenameRoutine(from, signature));
    } else if (ddl instanceof Ddl.CreatePackage create) {
      createPackage(create, site);
    } else if (ddl instanceof Ddl.Undrop undrop) {
      add(
          CatalogEntry.Space.TABLE,
          namespace.qualify(undrop.name()),
          site,
          false,
          new CatalogEntry.Undrop());
    } else if (ddl instanceof Ddl.Drop drop) {
      drop(drop, site);
    } else if (ddl instanceof Ddl.CreateTrigger trigger && trigger.table() != null) {
      createTrigger(trigger, trigger.table(), site);
    }
  }

  /** Whether the routine belongs to its session. */
  public static boolean isTemporary(Ddl.CreateRoutine routine, Namespace namespace) {
    return namespace.isTemporary(
        routine.name(), routine.traits().contains(Ddl.CreateRoutine.Trait.TEMPORARY));
  }

  private void createTable(Ddl.CreateTable create, StatementSite site) {
    boolean temporary = namespace.isTemporary(create);
    if (temporary) {
      temporaryTables.put(create.name().last().lower(), create.name());
      if (create.untilCommit()) {
        untilCommit.add(create.name());
      }
    }
    Table.Kind kind = create.view() ? Table.Kind.VIEW : Table.Kind.TABLE;
    Table.Recipe recipe = TableRecipes.of(create, site.document());
    add(
        CatalogEntry.Space.TABLE,
        namespace.qualify(create.name()),
        site,
        temporary,
        new CatalogEntry.Create(kind, create.mode(), recipe));
    if (create.history() != null) {
      implyHistory(create.name(), create.history(), site);
    }
    for (Ddl.Parent parent : create.parents()) {
      if (parent.inherits() && !temporary) {
        inherit(
            List.of(namespace.qualify(create.name())),
            parent.name(),
            create.columns().stream().map(ColumnDefinition::name).toList(),
            false,
            site);
      }
    }
  }

  private void inherit(
      List<QualifiedName> child,
      Name parent,
      List<Identifier> own,
      boolean ends,
      StatementSite site) {
    CatalogEntry.Inherit link =
        new CatalogEntry.Inherit(child, namespace.candidates(parent), own, ends);
    for (QualifiedName name : Iterables.concat(child, link.parent())) {
      add(CatalogEntry.Space.INHERITANCE, name, site, false, link);
    }
  }

  /** Makes entries for each table that a name may mean, since only the whole catalog can tell. */
  private void forEachCandidate(Name table, Consumer<QualifiedName> entriesFor) {
    List<QualifiedName> candidates =
        isTemporaryTable(table) ? List.of(namespace.qualify(table)) : namespace.candidates(table);
    for (int i = 0; i < candidates.size(); i++) {
      guard = candidates.size() == 1 ? null : new CatalogEntry.Guard(candidates, i);
      entriesFor.accept(candidates.get(i));
    }
    guard = null;
  }

  private void copySchema(Name from, Name to, boolean database, StatementSite site) {
    add(
        CatalogEntry.Space.CONTAINER,
        new QualifiedName(null, null, to.last()),
        site,
        false,
        new CatalogEntry.Copy(
            Container.of(from, database, namespace),
            Container.of(to, database, namespace),
            new ConcurrentHashMap<>()));
  }

  /** The database makes a history table that does not exist yet. */
  private void implyHistory(Name table, Name history, StatementSite site) {
    CatalogEntry.Create copy =
        new CatalogEntry.Create(Table.Kind.TABLE, Ddl.Mode.IF_NOT_EXISTS, TableRecipes.like(table));
    add(CatalogEntry.Space.TABLE, namespace.qualify(history), site.next(), false, copy);
  }

  private void alter(
      CatalogEntry.Space space,
      Name name,
      QualifiedName full,
      List<Ddl.Change> changes,
      StatementSite site) {
    boolean temporary = isTemporaryTable(name);
    Table.Kind kind = space == CatalogEntry.Space.TYPE ? Table.Kind.TYPE : Table.Kind.TABLE;
    List<Ddl.Change> ofColumns = new ArrayList<>(changes.size());
    for (Ddl.Change change : changes) {
      if (change instanceof Ddl.Rename rename) {
        add(space, full, site, temporary, new CatalogEntry.Drop(null, true));
        CatalogEntry.Create moved =
            new CatalogEntry.Create(
                kind,
                Ddl.Mode.CREATE,
                kind == Table.Kind.TYPE
                    ? TableRecipes.altered(name, changes, kind)
                    : new RenameRecipe(name, full, changes));
        add(space, namespace.renamed(full, rename.to()), site, temporary, moved);
        if (temporary) {
          temporaryTables.put(rename.to().last().lower(), rename.to());
        }
        return;
      } else if (change instanceof Ddl.Swap swap) {
        add(
            space,
            full,
            site,
            temporary,
            new CatalogEntry.Create(kind, Ddl.Mode.REPLACE, TableRecipes.like(swap.with()), true));
        CatalogEntry.Create back =
            new CatalogEntry.Create(kind, Ddl.Mode.REPLACE, TableRecipes.like(name), true);
        add(space, namespace.qualify(swap.with()), site, isTemporaryTable(swap.with()), back);
      } else if (!(change instanceof Ddl.Feed
          || change instanceof Ddl.Inherit
          || change instanceof Ddl.Exchange)) {
        ofColumns.add(change);
      }
    }
    if (!ofColumns.isEmpty()) {
      add(space, full, site, temporary, new CatalogEntry.Alter(ofColumns));
    }
  }

  private boolean isTemporaryTable(Name name) {
    return namespace.isTemporary(name, false)
        || (namespace.reachesTemporary(name) && temporaryTables.containsKey(name.last().lower()));
  }

  /** Notes an object type's supertype, and the methods that it declares. */
  private void createObjectType(QualifiedName name, Ddl.CreateType create, StatementSite site) {
    if (create.supertype() != null) {
      add(
          CatalogEntry.Space.SUBTYPE,
          namespace.qualify(create.supertype()),
          site,
          false,
          new CatalogEntry.Subtype(name));
    }
    for (Ddl.CreateRoutine method : create.methods()) {
      createRoutine(
          memberName(name, method.name()),
          ObjectTypes.normalized(method, name),
          StatementSite.of(site.document(), method, namespace.insidePackage(name)),
          false);
    }
  }

  private void createType(
      QualifiedName name, Ddl.CreateType create, StatementSite site, List<Identifier> objectName) {
    Table.Recipe recipe =
        resolver -> new TypeResolver(resolver).define(create, name.toString(), objectName);
    add(
        CatalogEntry.Space.TYPE,
        name,
        site,
        false,
        new CatalogEntry.Create(Table.Kind.TYPE, Ddl.Mode.REPLACE, recipe));
  }

  private void createRoutine(
      QualifiedName name, Ddl.CreateRoutine create, StatementSite site, boolean temporary) {
    String signature = SignatureKey.of(create, site.namespace());
    add(
        CatalogEntry.Space.ROUTINE,
        name,
        site,
        temporary,
        new CatalogEntry.CreateRoutine(signature, create));
    if (create.body() != null) {
      routineTables(create.body(), site, new HashSet<>());
    }
  }

  /**
   * Notes the temporary tables that a body makes, so that the routines which use them can be bound.
   */
  private void routineTables(Statement statement, StatementSite site, Set<String> made) {
    Statement plain =
        statement instanceof Dml.SelectInto into && createsTable(into, namespace)
            ? asCreate(into)
            : statement;
    if (plain instanceof Ddl.CreateTable create && namespace.isTemporary(create)) {
      made.add(create.name().last().lower());
      routineTable(
          create.name(),
          create.query() == null && create.parents().isEmpty() ? create.columns() : null,
          site);
    } else if (plain instanceof Ddl.AlterTable alter
        && made.contains(alter.name().last().lower())) {
      routineTable(alter.name(), null, site);
    }
    nested(statement).forEach(inner -> routineTables(inner, site, made));
  }

  private void routineTable(
      Name name, @Nullable List<ColumnDefinition> columns, StatementSite site) {
    add(
        CatalogEntry.Space.ROUTINE_TABLE,
        new QualifiedName(null, null, name.last()),
        site,
        false,
        new CatalogEntry.RoutineTable(columns));
  }

  private void createTrigger(Ddl.CreateTrigger trigger, Name table, StatementSite site) {
    CatalogEntry.Trigger action =
        new CatalogEntry.Trigger(table, trigger.rowNames(), trigger.beforeInsert());
    add(CatalogEntry.Space.TRIGGER, namespace.qualify(table), site, false, action);
    if (trigger.body() instanceof Procedural.Call call
        && namespace.semantics().has(Trait.TRIGGER_FUNCTIONS)) {
      add(CatalogEntry.Space.TRIGGER, QualifiedName.of(call.name().parts()), site, false, action);
    }
  }

  private void createPackage(Ddl.CreatePackage create, StatementSite site) {
    QualifiedName name = namespace.qualify(create.name());
    Namespace inside = namespace.insidePackage(name);
    CatalogEntry.Space space =
        create.body() ? CatalogEntry.Space.PACKAGE_BODY : CatalogEntry.Space.PACKAGE;
    List<Statement> data = new ArrayList<>();
    for (Statement member : create.members()) {
      StatementSite at = StatementSite.of(site.document(), member, inside);
      if (member instanceof Ddl.CreateRoutine routine) {
        createRoutine(
            memberName(name, routine.name()), ObjectTypes.normalized(routine, name), at, false);
      } else if (member instanceof Ddl.CreateType type) {
        createType(memberName(name, type.name()), type, at, List.of());
      } else {
        data.add(member);
      }
    }
    add(
        space,
        name,
        new StatementSite(site.document(), site.offset(), inside),
        false,
        new CatalogEntry.CreatePackage(data));
  }

  /** A package stands in the place of its members' schema. */
  public static QualifiedName memberName(QualifiedName owner, Name member) {
    return new QualifiedName(
        /* database= */ owner.schema(), /* schema= */ owner.name(), member.last());
  }

  private void drop(Ddl.Drop drop, StatementSite site) {
    Name name = drop.name();
    String simple = name.last().lower();
    CatalogEntry.Drop action =
        new CatalogEntry.Drop(SignatureKey.of(drop.parameterTypes(), namespace), false);
    switch (drop.kind()) {
      case TABLE -> {
        forEachCandidate(
            name,
            full -> add(CatalogEntry.Space.TABLE, full, site, isTemporaryTable(name), action));
        temporaryTables.remove(simple);
      }
      case TYPE -> add(CatalogEntry.Space.TYPE, namespace.qualify(name), site, false, action);
      case ROUTINE ->
          add(
              CatalogEntry.Space.ROUTINE,
              namespace.qualify(name),
              site,
              temporaryRoutines.remove(simple),
              action);
    }
  }

  private void add(
      CatalogEntry.Space space,
      QualifiedName name,
      StatementSite site,
      boolean temporary,
      CatalogEntry.Action action) {
    entries.add(new CatalogEntry(space, name, site, temporary, action, guard));
    if (space == CatalogEntry.Space.TABLE && !temporary && guard == null) {
      lastingTables.follow(name, action);
    }
  }
}
