package dev.calcitelineage.planner;

import java.util.Objects;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.validate.SqlValidator;
import org.jspecify.annotations.Nullable;

/**
 * The front end that reads a calling query, and so the bodies that it calls. Two are equal if they
 * read alike: a host may make a type factory for each statement.
 *
 * @param operatorsKnown false if the host may have more operators than the settings tell
 */
record CallingHost(FrontEndSettings settings, RelDataTypeFactory types, boolean operatorsKnown) {
  /** The connection that is preparing a statement on this thread, if there is one. */
  static @Nullable CallingHost preparing() {
    CalcitePrepare.Context context = CalcitePrepare.Dummy.peek();
    return context == null ? null : of(context);
  }

  static CallingHost of(CalcitePrepare.Context connection) {
    return new CallingHost(
        FrontEndSettings.of(connection.config()), connection.getTypeFactory(), true);
  }

  /** What can be told of a host whose validator shows a function nothing but its type factory. */
  static CallingHost of(RelDataTypeFactory types) {
    return of(types, CalciteConnectionConfig.DEFAULT);
  }

  /** What can be told of a host from its plan. */
  static CallingHost of(RelOptCluster cluster) {
    return of(
        cluster.getTypeFactory(),
        cluster
            .getPlanner()
            .getContext()
            .maybeUnwrap(CalciteConnectionConfig.class)
            .orElse(CalciteConnectionConfig.DEFAULT));
  }

  private static CallingHost of(RelDataTypeFactory types, CalciteConnectionConfig context) {
    CallingHost connection = preparing();
    if (connection != null) {
      return new CallingHost(connection.settings, types, true);
    }
    // The columns were read before the planner's context could be seen, so it may not change how
    // names are read.
    FrontEndSettings stock = FrontEndSettings.of(CalciteConnectionConfig.DEFAULT);
    return new CallingHost(
        stock.withValidator(
            stock.validator().withDefaultNullCollation(context.defaultNullCollation())),
        types,
        false);
  }

  /** The host of a validator. That does not know its parser, but for whether case matters. */
  static CallingHost of(SqlValidator validator, SqlOperatorTable operators) {
    FrontEndSettings known = of(validator.getTypeFactory()).settings;
    SqlParser.Config parser =
        known
            .parser()
            .withCaseSensitive(validator.getCatalogReader().nameMatcher().isCaseSensitive())
            .withConformance(validator.config().conformance());
    return new CallingHost(
        new FrontEndSettings(
            parser, known.viewParser(), validator.config(), operators, known.convertlets()),
        validator.getTypeFactory(),
        true);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CallingHost that
        && operatorsKnown == that.operatorsKnown
        && types.getClass() == that.types.getClass()
        && types.getTypeSystem().equals(that.types.getTypeSystem())
        && settings.equals(that.settings);
  }

  @Override
  public int hashCode() {
    return Objects.hash(settings, types.getClass(), types.getTypeSystem());
  }
}
