package dev.calcitelineage.internal.bind.script;

import dev.calcitelineage.internal.bind.query.DatasetResolver;
import dev.calcitelineage.internal.bind.query.StringFolder;
import dev.calcitelineage.internal.bind.query.VariableResolver;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.Placeholders;
import dev.calcitelineage.internal.bind.scope.VariableScope;
import dev.calcitelineage.internal.catalog.Dependents;
import dev.calcitelineage.internal.catalog.Indexer;
import dev.calcitelineage.internal.catalog.Namespace;
import dev.calcitelineage.internal.catalog.QualifiedName;
import dev.calcitelineage.internal.catalog.ResolutionPoint;
import dev.calcitelineage.internal.catalog.Routine;
import dev.calcitelineage.internal.catalog.StatementSite;
import dev.calcitelineage.internal.catalog.Table;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Dispatch;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.util.FixpointCell;
import dev.calcitelineage.model.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lowers DDL. The catalog already holds what a script defines; a body defines things only for
 * itself.
 */
public final class DdlLowering {
  private final StatementLowering lowering;
  private final BindContext context;

  DdlLowering(StatementLowering lowering) {
    this.lowering = lowering;
    this.context = lowering.context;
  }

  @Dispatch(Ddl.class)
  void lower(Ddl ddl) {
    if (ddl instanceof Ddl.Several several) {
      several.statements().forEach(lowering::lower);
      return;
    }
    if (context.inRoutine()) {
      define(ddl, null);
      return;
    }
    StatementSite site = StatementSite.of(context.document(), ddl, context.namespace());
    context
        .resolver()
        .moveTo(
            ResolutionPoint.at(context.is(BindContext.Mode.SELF_REFERENT) ? site.next() : site));
    try {
      define(ddl, site);
    } finally {
      context.resolver().moveTo(after(ddl, site));
    }
  }

  /**
   * The point past all that the statement defines, such as a package's members and an implied
   * table.
   */
  public static ResolutionPoint after(Statement ddl, StatementSite site) {
    int offset = Math.max(site.next().next().offset(), site.document().offset(ddl.end()));
    return ResolutionPoint.at(new StatementSite(site.document(), offset, site.namespace()));
  }

  @Dispatch(Ddl.class)
  private void define(Ddl ddl, @Nullable StatementSite site) {
    boolean declaration =
        context.isProcedural()
            && context.has(Trait.BLOCK_DECLARATIONS)
            && !context.document().isEmbedded();
    if (!declaration) {
      context.findings().markRelevant();
    }
    TableDdlLowering tables = new TableDdlLowering(lowering.binder);
    if (ddl instanceof Ddl.CreateTable create) {
      tables.create(
          create.nameExpression() == null
              ? inSessionSchema(create)
              : create.withName(new StringFolder(lowering.binder).name(create.nameExpression())));
    } else if (ddl instanceof Ddl.AlterTable alter) {
      tables.alter(alter, site);
    } else if (ddl instanceof Ddl.CopySchema copy) {
      new SchemaLowering(lowering.binder).lower(copy);
    } else if (ddl instanceof Ddl.Drop drop && drop.kind() == Ddl.Drop.Kind.TABLE) {
      new TemporaryTableLowering(context)
          .drop(
              drop.nameExpression() == null
                  ? drop.name()
                  : new StringFolder(lowering.binder).name(drop.nameExpression()));
    } else if (ddl instanceof Ddl.Undrop undrop) {
      if (site != null) {
        context.resolver().moveTo(after(ddl, site));
      }
      // This reports a table that the workspace never had.
      new DatasetResolver(context).table(undrop.name());
    } else if (ddl instanceof Ddl.CreateType create && (declaration || site == null)) {
      context.variables().declare(create.name().last(), context.types().define(create));
    } else if (ddl instanceof Ddl.CreateRoutine create) {
      QualifiedName name = context.namespace().qualify(create.name());
      if (site == null
          || declaration
          || !include(site, name, Indexer.isTemporary(create, context.namespace()))) {
        LocalRoutine.declare(create, context);
      }
    } else if (ddl instanceof Ddl.CreatePackage create && site != null) {
      createPackage(create, site);
    } else if (ddl instanceof Ddl.CreateTrigger trigger && site != null) {
      TriggerLowering.lower(lowering, trigger);
    } else if (ddl instanceof Ddl.AlterType alter) {
      checkUsers(alter);
    } else if (ddl instanceof Ddl.CreateSynonym || ddl instanceof Ddl.RenameRoutine) {
      // These move no data, and the catalog has applied them.
    }
  }

  private void checkUsers(Ddl.AlterType alter) {
    Table user =
        alter.changes().stream().allMatch(Ddl.Rename.class::isInstance)
            ? null
            : new Dependents(context.resolver()).userOf(alter.name());
    if (user != null) {
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          "this change does not reach the tables that already use the type, such as '"
              + user.label()
              + "'",
          alter);
    }
  }

  private Ddl.CreateTable inSessionSchema(Ddl.CreateTable create) {
    Name name = create.name();
    Namespace session = context.namespace().ofSession();
    Identifier schema = session.schema();
    return schema == null
            || !name.isSimple()
            || session.isTemporary(create)
            || VariableResolver.hasSigil(name.last())
            || session.equals(context.namespace())
        ? create
        : create.withName(new Name(List.of(schema, name.last()), name.start(), name.end()));
  }

  private boolean include(StatementSite site, QualifiedName name, boolean temporary) {
    Routine routine = context.resolver().routineMadeAt(site, name, temporary);
    if (routine != null) {
      context.findings().define(routine.analysis(FixpointCell.Reader.DIRECT).lineage().get());
    }
    return routine != null;
  }

  private void createPackage(Ddl.CreatePackage create, StatementSite site) {
    QualifiedName name = context.namespace().qualify(create.name());
    context
        .resolver()
        .moveTo(
            ResolutionPoint.at(
                new StatementSite(
                    site.document(), site.document().offset(create.end()), site.namespace())));
    StatementLowering inside =
        lowering.in(
            context
                .with(context.namespace().insidePackage(name))
                .with(new VariableScope())
                .with(Placeholders.NONE));
    for (Statement member : create.members()) {
      if (member instanceof Ddl.CreateRoutine routine) {
        if (routine.body() != null || routine.language() != null) {
          include(
              StatementSite.of(context.document(), member, inside.context.namespace()),
              Indexer.memberName(name, routine.name()),
              false);
        }
      } else if (!(member instanceof Ddl)) {
        inside.lower(member);
      }
    }
    context.resolver().moveTo(ResolutionPoint.at(site));
  }
}
