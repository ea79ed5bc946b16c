package dev.calcitelineage.bundle;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import dev.calcitelineage.internal.host.PlanWalker;
import dev.calcitelineage.planner.MarkerOperatorTable;
import dev.calcitelineage.planner.SqlBodiedFunction;
import dev.calcitelineage.planner.SqlFrontEnd;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.externalize.RelJsonReader;
import org.apache.calcite.rel.externalize.RelJsonWriter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.util.JsonBuilder;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Plans as RelJson. That format gives an operator only a simple name, and its reader takes the
 * first that has it, so a schema's function is written under its signature: {@code S.F(INTEGER)}.
 */
final class PlanJson {
  private PlanJson() {}

  /** Beside RelJson's {@code rels}, the plans of the sub-queries, each after those within it. */
  private static final String SUB_QUERIES = "subQueries";

  private static final Pattern EXCLUDES = Pattern.compile(" EXCLUDE [A-Z ]+$");

  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private static final class PlanWriter extends RelJsonWriter {
    @Override
    public RelWriter item(String term, @Nullable Object value) {
      // The element type is a Java class, which RelJson can neither write nor read.
      return term.equals("elementType") ? this : super.item(term, value);
    }

    static Map<String, Object> document(RelNode plan) {
      PlanWriter writer = new PlanWriter();
      try {
        plan.explain(writer);
      } catch (UnsupportedOperationException e) {
        throw new IllegalArgumentException("RelJson cannot hold this plan: " + e.getMessage(), e);
      }
      return new LinkedHashMap<>(Map.of("rels", writer.relList));
    }
  }

  static String write(RelNode plan) {
    RexShuttle naming = naming(plan.getCluster());
    List<RelNode> subQueries = new ArrayList<>();
    Map<String, Object> document =
        PlanWriter.document(
            PlanWalker.rewrite(
                plan,
                rel -> {
                  MarkerOperatorTable.whyUnresolved(rel)
                      .ifPresent(
                          reason -> {
                            throw new IllegalArgumentException(reason);
                          });
                  return SubQueryJson.hide(AggregateJson.hide(rel.accept(naming)), subQueries);
                }));
    if (!subQueries.isEmpty()) {
      document.put(SUB_QUERIES, subQueries.stream().map(PlanWriter::document).toList());
    }
    return new JsonBuilder().toJsonString(document);
  }

  static RelNode read(String json, SqlFrontEnd frontEnd, RelOptCluster cluster) {
    CalciteCatalogReader catalog = frontEnd.catalog(cluster.getTypeFactory());
    SqlOperatorTable operators = new Operators(frontEnd.builtIns(), catalog);
    try {
      List<String> documents = new ArrayList<>();
      if (MAPPER.readValue(json, Map.class).get(SUB_QUERIES) instanceof List<?> subQueries) {
        for (Object subQuery : subQueries) {
          documents.add(MAPPER.writeValueAsString(subQuery));
        }
      }
      documents.add(json);
      List<RelNode> plans = new ArrayList<>();
      for (String document : documents) {
        // Tables are written with their whole paths.
        RelNode flat =
            new RelJsonReader(
                    cluster,
                    catalog.withSchemaPath(List.of()),
                    catalog.getRootSchema().plus(),
                    relJson -> relJson.withOperatorTable(operators))
                .read(document);
        plans.add(
            PlanWalker.rewrite(
                flat, rel -> SubQueryJson.restore(AggregateJson.restore(withOwnKind(rel)), plans)));
      }
      PlanWalker.reserveCorrelations(Util.last(plans));
      return Util.last(plans);
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException(
          "cannot read the plan: " + Throwables.getRootCause(e).getMessage(), e);
    }
  }

  /**
   * RelJson's reader gives every set operation the kind UNION. A copy has the kind of its class.
   */
  private static RelNode withOwnKind(RelNode rel) {
    return rel instanceof SetOp ? rel.copy(rel.getTraitSet(), rel.getInputs()) : rel;
  }

  private static RexShuttle naming(RelOptCluster cluster) {
    return new RexShuttle() {
      @Override
      public RexNode visitOver(RexOver over) {
        // Calcite 1.36 has no getter for EXCLUDE, which ends a window's text.
        if (over.ignoreNulls() || EXCLUDES.matcher(over.getWindow().toString()).find()) {
          throw new IllegalArgumentException(
              "RelJson would lose the IGNORE NULLS or EXCLUDE of " + over);
        }
        return super.visitOver(over);
      }

      @Override
      public RexNode visitCall(RexCall original) {
        RexCall call = (RexCall) super.visitCall(original);
        if (!(call.getOperator() instanceof SqlUserDefinedFunction function)) {
          return call;
        }
        String name = SqlBodiedFunction.signatureOf(function, cluster.getTypeFactory());
        SqlFunction named =
            new SqlFunction(name, function.getKind(), null, null, null, function.getFunctionType());
        return cluster.getRexBuilder().makeCall(call.getType(), named, call.getOperands());
      }
    };
  }

  /**
   * Finds exactly one function for a name, or throws: RelJson would go on to load a class by name.
   */
  private record Operators(SqlOperatorTable builtIns, CalciteCatalogReader catalog)
      implements SqlOperatorTable {
    @Override
    public void lookupOperatorOverloads(
        SqlIdentifier id,
        @Nullable SqlFunctionCategory category,
        SqlSyntax syntax,
        List<SqlOperator> found,
        SqlNameMatcher matcher) {
      if (SubQueryJson.isStandIn(id.getSimple())) {
        found.add(SubQueryJson.operator(id.getSimple()));
        return;
      }
      builtIns.lookupOperatorOverloads(id, category, syntax, found, matcher);
      if (!found.isEmpty()) {
        return;
      }
      String name = id.getSimple();
      int parameters = name.indexOf('(');
      if (parameters > 0) {
        named(Splitter.on('.').splitToList(name.substring(0, parameters))).stream()
            .filter(operator -> signature(operator).equals(name))
            .findFirst()
            .ifPresent(found::add);
      } else {
        anywhere(catalog.getRootSchema(), name, found);
      }
      if (found.size() != 1) {
        throw new IllegalArgumentException(
            found.isEmpty()
                ? "the session has no function " + name
                : name
                    + " could be "
                    + found.stream().map(this::signature).collect(Collectors.joining(" or ")));
      }
    }

    @Override
    public List<SqlOperator> getOperatorList() {
      return builtIns.getOperatorList();
    }

    private void anywhere(CalciteSchema schema, String name, List<SqlOperator> found) {
      catalog
          .withSchemaPath(List.of())
          .lookupOperatorOverloads(
              new SqlIdentifier(schema.path(name), SqlParserPos.ZERO),
              null,
              SqlSyntax.FUNCTION,
              found,
              catalog.nameMatcher());
      schema.getSubSchemaMap().values().forEach(child -> anywhere(child, name, found));
    }

    private List<SqlOperator> named(List<String> name) {
      List<SqlOperator> found = new ArrayList<>();
      catalog.lookupOperatorOverloads(
          new SqlIdentifier(name, SqlParserPos.ZERO),
          null,
          SqlSyntax.FUNCTION,
          found,
          catalog.nameMatcher());
      return found;
    }

    private String signature(SqlOperator operator) {
      return SqlBodiedFunction.signatureOf(operator, catalog.getTypeFactory());
    }
  }
}
