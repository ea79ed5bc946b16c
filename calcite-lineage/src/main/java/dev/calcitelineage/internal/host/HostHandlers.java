package dev.calcitelineage.internal.host;

import dev.calcitelineage.internal.plan.BoundHandlers;
import dev.calcitelineage.metadata.LineageHandlers;
import dev.calcitelineage.metadata.LineageQuery;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.calcite.adapter.enumerable.EnumerableInterpreter;
import org.apache.calcite.adapter.enumerable.EnumerableLimit;
import org.apache.calcite.interpreter.Bindables;
import org.apache.calcite.plan.hep.HepRelVertex;
import org.apache.calcite.plan.volcano.RelSubset;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterImpl;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Collect;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Snapshot;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.SortExchange;
import org.apache.calcite.rel.core.Spool;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.metadata.CyclicMetadataException;
import org.apache.calcite.rel.rules.MultiJoin;
import org.apache.calcite.rel.stream.Chi;
import org.apache.calcite.rel.stream.Delta;

/** The table of handlers for Calcite's operators. */
public final class HostHandlers {
  /** Every operator of Calcite's core, and so all that extend them. */
  public static final LineageHandlers ALL =
      NewerOperators.addTo(
          LineageHandlers.of(BoundHandlers::unknown)
              .with(
                  RelNode.class,
                  (rel, query) ->
                      rel instanceof StandIn standIn
                          ? query.getLineage(standIn.standsFor())
                          : ScanHandlers.unknown(rel, query))
              .with(TableScan.class, ScanHandlers::scan)
              .with(Bindables.BindableTableScan.class, ScanHandlers::filteredScan)
              .with(Values.class, HostHandlers::sourceless)
              // Its one field is a count of rows. TableModifyLineage tells what it writes.
              .with(TableModify.class, HostHandlers::sourceless)
              .with(Project.class, RowHandlers::project)
              .with(Filter.class, RowHandlers::filter)
              .with(Calc.class, RowHandlers::calc)
              .with(
                  Sort.class,
                  (rel, query) ->
                      RowHandlers.limited(
                          RowHandlers.sorted(rel, rel.getCollation(), query),
                          rel.offset,
                          rel.fetch,
                          query))
              .with(
                  SortExchange.class,
                  (rel, query) -> RowHandlers.sorted(rel, rel.getCollation(), query))
              .with(Snapshot.class, RowHandlers::snapshot)
              .with(Join.class, JoinHandlers::join)
              .with(MultiJoin.class, JoinHandlers::multiJoin)
              .with(Correlate.class, JoinHandlers::correlate)
              .with(SetOp.class, UnionHandlers::setOp)
              .with(RepeatUnion.class, UnionHandlers::repeatUnion)
              .with(Aggregate.class, GroupHandlers::aggregate)
              .with(Window.class, GroupHandlers::window)
              .with(Match.class, GroupHandlers::match)
              .with(Collect.class, CollectionHandlers::collect)
              .with(Uncollect.class, CollectionHandlers::uncollect)
              .with(TableFunctionScan.class, FunctionHandlers::scan)
              .with(HepRelVertex.class, (rel, query) -> query.getLineage(rel.getCurrentRel()))
              .with(RelSubset.class, HostHandlers::subset)
              .with(Exchange.class, HostHandlers::passThrough)
              .with(Sample.class, HostHandlers::passThrough)
              .with(Spool.class, HostHandlers::passThrough)
              .with(Delta.class, HostHandlers::passThrough)
              .with(Chi.class, HostHandlers::passThrough)
              .with(ConverterImpl.class, HostHandlers::passThrough)
              .with(
                  EnumerableLimit.class,
                  (rel, query) ->
                      RowHandlers.limited(passThrough(rel, query), rel.offset, rel.fetch, query))
              .with(EnumerableInterpreter.class, HostHandlers::passThrough));

  private HostHandlers() {}

  /** The handler for an operator that hands on its one input's fields unchanged. */
  public static RelLineage passThrough(RelNode rel, LineageQuery query) {
    return query.getLineage(rel.getInput(0));
  }

  private static RelLineage sourceless(RelNode rel, LineageQuery query) {
    return RelLineage.lazy(rel.getRowType().getFieldCount(), i -> Value.NONE, Sources.NONE);
  }

  /**
   * The members of a set are equivalent, so one will do. The original is nearest to the SQL; any
   * member may lead back to its own set once sets have merged.
   */
  private static RelLineage subset(RelSubset subset, LineageQuery query) {
    Set<RelSubset> open = HostLineageQuery.of(query).openSubsets;
    if (!open.add(subset)) {
      throw new CyclicMetadataException();
    }
    try {
      Set<RelNode> members = new LinkedHashSet<>();
      members.add(subset.getOriginal());
      members.add(subset.getBest());
      members.addAll(subset.getRelList());
      members.remove(null);
      CyclicMetadataException cycle = null;
      for (RelNode member : members) {
        try {
          return query.getLineage(member);
        } catch (CyclicMetadataException e) {
          cycle = e;
        }
      }
      if (cycle != null && open.size() > 1) {
        throw cycle;
      }
      return BoundHandlers.unknown(subset, query);
    } finally {
      open.remove(subset);
    }
  }
}
