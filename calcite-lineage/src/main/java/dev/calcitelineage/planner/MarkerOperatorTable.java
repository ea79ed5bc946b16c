package dev.calcitelineage.planner;

import dev.calcitelineage.internal.Internal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Frameworks;
import org.jspecify.annotations.Nullable;

/**
 * An operator table that does not guess. Where several table functions fit a call Calcite takes the
 * first, and where none does it throws; through this table either call validates, and its columns
 * are markers. The body of a function that is called through it is read with the wrapped operators
 * and the validator's settings. Wrap the whole table that the validator would use, catalog
 * included.
 */
public final class MarkerOperatorTable implements SqlOperatorTable {
  /** Whether the validator asks a catalog after this table, as the planner of Frameworks does. */
  private enum Followed {
    NO,
    PERHAPS,
    YES
  }

  private final SqlOperatorTable operators;
  private final SqlOperatorTable tableFunctions;
  private final Followed followed;
  private final Function<SqlValidator, CallingHost> host;

  public MarkerOperatorTable(SqlOperatorTable operators) {
    this(
        operators,
        operators,
        Followed.PERHAPS,
        validator -> {
          CallSealer.expectCall();
          return CallingHost.of(validator, operators);
        });
  }

  private MarkerOperatorTable(
      SqlOperatorTable operators,
      SqlOperatorTable tableFunctions,
      Followed followed,
      Function<SqlValidator, CallingHost> host) {
    this.operators = operators;
    this.tableFunctions = tableFunctions;
    this.followed = followed;
    this.host = host;
  }

  /** The only table of the validator with which a connection prepares a statement. */
  @Internal
  public static MarkerOperatorTable ofConnection(
      SqlOperatorTable operators, CalcitePrepare.Context context) {
    return whole(operators, CallingHost.of(context));
  }

  /** The only table of a validator, whose host is known. */
  static MarkerOperatorTable whole(SqlOperatorTable operators, CallingHost host) {
    return new MarkerOperatorTable(operators, operators, Followed.NO, validator -> host);
  }

  /**
   * The configuration with such a table around its operators and its schemas' functions. Bodies are
   * then also read with its parser and its convertlets.
   */
  public static FrameworkConfig addTo(FrameworkConfig config) {
    CalciteSchema schema =
        CalciteSchema.from(
            Objects.requireNonNull(
                config.getDefaultSchema(), "the configuration has no default schema"));
    CalciteCatalogReader catalog =
        new CalciteCatalogReader(
            schema.root(),
            schema.path(null),
            new JavaTypeFactoryImpl(config.getTypeSystem()),
            CalciteConnectionConfig.DEFAULT.set(
                CalciteConnectionProperty.CASE_SENSITIVE,
                String.valueOf(config.getParserConfig().caseSensitive())));
    Function<SqlValidator, CallingHost> host =
        validator ->
            new CallingHost(
                new FrontEndSettings(
                    config.getParserConfig(),
                    config.getParserConfig(),
                    validator.config(),
                    config.getOperatorTable(),
                    config.getConvertletTable()),
                validator.getTypeFactory(),
                true);
    return Frameworks.newConfigBuilder(config)
        .operatorTable(
            new MarkerOperatorTable(
                config.getOperatorTable(),
                SqlOperatorTables.chain(config.getOperatorTable(), catalog),
                Followed.YES,
                host))
        .build();
  }

  /** Why the operator cannot be run, if it is a call that no function fits, or several. */
  public static Optional<String> whyUnresolved(RelNode rel) {
    if (!(rel instanceof TableFunctionScan scan && scan.getCall() instanceof RexCall call)) {
      return Optional.empty();
    }
    if (call.getOperator() instanceof MarkerFunction marker) {
      return Optional.of(marker.reason());
    }
    SqlBodiedFunction function = SqlBodiedFunction.of(call.getOperator());
    List<String> rivals = function == null ? List.of() : function.rivals(scan);
    return rivals.isEmpty()
        ? Optional.empty()
        : Optional.of(MarkerFunction.reason(call.getOperator().getNameAsId(), rivals));
  }

  @Override
  public void lookupOperatorOverloads(
      SqlIdentifier name,
      @Nullable SqlFunctionCategory category,
      SqlSyntax syntax,
      List<SqlOperator> found,
      SqlNameMatcher matcher) {
    if (category == null || !category.isTableFunction() || syntax != SqlSyntax.FUNCTION) {
      operators.lookupOperatorOverloads(name, category, syntax, found, matcher);
      return;
    }
    List<SqlOperator> named = new ArrayList<>();
    tableFunctions.lookupOperatorOverloads(name, category, syntax, named, matcher);
    if (!named.stream().allMatch(FunctionMatcher::isFromSchema)) {
      operators.lookupOperatorOverloads(name, category, syntax, found, matcher);
      return;
    }
    PendingCall pending = new PendingCall(name, OperandTypes.VARIADIC, named, host);
    if (followed != Followed.NO && !isFirstLook()) {
      // Calcite prefers an operator with fixed parameters, and of equal ones the first. So each
      // function that a later catalog adds is preceded by a twin.
      named.forEach(
          operator ->
              found.add(new PendingCall(name, FunctionMatcher.metadata(operator), named, host)));
      found.add(pending);
    } else if (followed != Followed.YES) {
      found.add(pending);
    }
  }

  /**
   * Whether the validator is taking its first look at a call. Only an operator that is found alone
   * then can give a {@code ?} argument its type.
   */
  private static boolean isFirstLook() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getMethodName)
                    .dropWhile(
                        method ->
                            method.equals("isFirstLook")
                                || method.equals("lookupOperatorOverloads"))
                    .findFirst()
                    .filter("performUnconditionalRewrites"::equals)
                    .isPresent());
  }

  @Override
  public List<SqlOperator> getOperatorList() {
    return operators.getOperatorList();
  }
}
