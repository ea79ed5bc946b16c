package dev.calcitelineage.rule;

import dev.calcitelineage.planner.MarkerOperatorTable;
import dev.calcitelineage.planner.PlanLineage;
import dev.calcitelineage.planner.SqlBodiedFunction;
import java.lang.reflect.Type;
import java.util.function.UnaryOperator;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.jdbc.Driver;
import org.apache.calcite.plan.Context;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.CalcitePrepareImpl;
import org.apache.calcite.prepare.CalciteSqlValidator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.tools.Program;
import org.apache.calcite.tools.Programs;

/**
 * Prepares the statements of a {@code jdbc:calcite:} connection with {@link InlineRules#INLINE}
 * before the connection's own program.
 */
public class InliningPrepare extends CalcitePrepareImpl {
  /** Calcite's driver with this way to prepare. It takes the same URLs, and is not registered. */
  public static Driver driver() {
    return new Driver().withPrepareFactory(InliningPrepare::new);
  }

  /** A chance to add rules and metadata to the cluster of one statement. */
  protected void configure(Context context, RelOptCluster cluster) {
    PlanLineage.DEFAULT.install(cluster);
  }

  @Override
  protected CalcitePreparingStmt getPreparingStmt(
      Context context, Type elementType, CalciteCatalogReader catalog, RelOptPlanner planner) {
    RelOptCluster cluster = createCluster(planner, new RexBuilder(context.getTypeFactory()));
    configure(context, cluster);
    return new CalcitePreparingStmt(
        this,
        context,
        catalog,
        context.getTypeFactory(),
        context.getRootSchema(),
        elementType == Object[].class ? EnumerableRel.Prefer.ARRAY : EnumerableRel.Prefer.CUSTOM,
        cluster,
        EnumerableConvention.INSTANCE,
        createConvertletTable()) {
      /** Calcite's validator would run the first of two functions that fit a call. */
      @Override
      protected SqlValidator createSqlValidator(
          CatalogReader reader, UnaryOperator<SqlValidator.Config> transform) {
        SqlValidator stock = super.createSqlValidator(reader, transform);
        return new CalciteSqlValidator(
            MarkerOperatorTable.ofConnection(stock.getOperatorTable(), context),
            (CalciteCatalogReader) reader,
            context.getTypeFactory(),
            stock.config());
      }

      @Override
      protected Program getProgram() {
        return Programs.sequence(InlineRules.INLINE, super.getProgram());
      }

      /**
       * Calcite's trimmer renumbers wrongly the correlation fields that a call in a sub-query uses.
       */
      @Override
      protected RelRoot trimUnusedFields(RelRoot root) {
        return SqlBodiedFunction.calledIn(root.rel).isEmpty() ? super.trimUnusedFields(root) : root;
      }

      /** Leaves the plan correlated, since Calcite's decorrelator overlooks a call's arguments. */
      @Override
      protected RelNode decorrelate(SqlToRelConverter converter, SqlNode query, RelNode plan) {
        return SqlBodiedFunction.calledIn(plan).isEmpty()
            ? super.decorrelate(converter, query, plan)
            : plan;
      }
    };
  }
}
