package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import java.util.ArrayList;
import java.util.List;

/**
 * Oracle's MODEL clause, as a stack of queries: the first names the partitions, dimensions and
 * measures, and each rule replaces a measure by what it was or what the rule gives. The partitions
 * and dimensions choose the cells.
 */
final class ModelClauseParser extends AbstractParser {
  /** The partitions and dimensions. */
  private final List<Expr> keys = new ArrayList<>();

  private final List<Identifier> measures = new ArrayList<>();

  /** Whether the cells that the rules address decide the rows. */
  private boolean decidesRows;

  ModelClauseParser(ParserContext context) {
    super(context);
  }

  static boolean atOne(AbstractParser parser) {
    return parser.at("MODEL")
        && parser.has(Feature.MODEL_CLAUSE)
        && (parser.at(2, "BY")
            || parser.atAny(1, "RETURN", "IGNORE", "KEEP", "UNIQUE", "REFERENCE", "MAIN"));
  }

  /** Moves the clauses read so far beneath the model, which becomes the FROM of the select list. */
  void applyTo(SelectClauses clauses) {
    int start = start();
    List<Item> selected = clauses.items;
    boolean distinct = clauses.distinct;
    clauses.items = columns();
    clauses.distinct = false;
    Query model = clauses.toSelect(start, end());
    boolean updates = false;
    for (; !at("("); skipOne()) {
      updates |= at("UPDATE");
    }
    List<Expr> conditions = new ArrayList<>(keys);
    if (at(-1, "ITERATE")) {
      skipOne();
      if (eat("UNTIL")) {
        conditions.add(context.primaries.primary());
      }
    }
    expect("(");
    while (!eat(")")) {
      context.nesting.wrap();
      context.nesting.wrap();
      // A rule that is no UPDATE adds the cell that it does not find.
      decidesRows |= at("UPSERT") || !(updates || at("UPDATE"));
      model = rule(model, conditions);
      eat(",");
    }
    clauses.items = selected;
    clauses.distinct = distinct;
    clauses.from = List.of(NodeFactory.derived(model));
    clauses.where =
        decidesRows && !keys.isEmpty() ? NodeFactory.predicate(keys, start, end()) : null;
    clauses.groupBy = List.of();
    clauses.having = null;
    clauses.filters = List.of();
  }

  private List<Item> columns() {
    List<Item> columns = new ArrayList<>();
    boolean last = false;
    while (!last) {
      skipTo("PARTITION", "DIMENSION", "MEASURES", "REFERENCE", "UPDATED");
      if (at("REFERENCE")) {
        throw in.error("a MODEL clause with a REFERENCE model is not supported");
      }
      if (eat("UPDATED")) {
        decidesRows = true;
        continue;
      }
      last = at("MEASURES");
      skipTo("(");
      next();
      for (Item item : context.items.list()) {
        columns.add(item);
        Identifier name =
            item.alias() != null
                ? item.alias()
                : item.value() instanceof Name column ? column.last() : null;
        if (name != null && last) {
          measures.add(name);
        } else if (name != null) {
          keys.add(NodeFactory.name(name, item.value().start(), item.value().end()));
        }
      }
      expect(")");
    }
    return columns;
  }

  /** Passes the left side of a rule, and gives the measures that pick or order its cells. */
  private List<Expr> addressing() {
    int mark = in.mark();
    skipTo("=");
    int past = in.mark();
    List<Expr> named = new ArrayList<>();
    for (in.reset(mark); in.mark() < past; ) {
      int start = start();
      Identifier word = atName() ? in.identifier() : null;
      next();
      if (word != null && measures.stream().anyMatch(word::matches)) {
        named.add(NodeFactory.name(word, start, end()));
      }
    }
    // Going back forgot the mark of any subquery.
    in.reset(mark);
    skipTo("=");
    return named;
  }

  private Query rule(Query input, List<Expr> conditions) {
    int start = start();
    eatAll("UPDATE", "UPSERT", "ALL");
    Name measure = name();
    List<Expr> tests = new ArrayList<>(conditions);
    tests.addAll(addressing());
    next();
    List<Expr> results = List.of(expression(), measure);
    Item value =
        new Item(
            new Expr.Case(
                null, List.of(NodeFactory.predicate(tests, start, end())), results, start, end()),
            measure.last());
    Expr star = new Expr.Star(null, List.of(), List.of(value), List.of(), null, start, end());
    return Query.Select.of(
        List.of(new Item(star, null)), List.of(NodeFactory.derived(input)), null, start, end());
  }
}
