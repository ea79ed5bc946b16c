package dev.calcitelineage.metadata.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.planner.PlanLineage;
import dev.calcitelineage.planner.Plant;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.junit.jupiter.api.Test;

/** Scans of a host's own class, which have taken over a projection or a filter. */
class PushDownTest {
  private final RelNode whole = new Plant().plan("SELECT * FROM dest").getInput(0);

  private final class Pushed extends TableScan {
    private final String term;
    private final Object value;

    Pushed(String term, String... names) {
      this(List.of(1), term, names);
    }

    Pushed(Object value, String term, String... names) {
      super(whole.getCluster(), whole.getTraitSet(), List.of(), whole.getTable());
      this.term = term;
      this.value = value;
      RelDataTypeFactory.Builder row = getCluster().getTypeFactory().builder();
      List.of(names).forEach(name -> row.add(name, SqlTypeName.INTEGER).nullable(true));
      rowType = row.build();
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
      return super.explainTerms(writer).item(term, value);
    }
  }

  @Test
  void aColumnIsNeverMatchedByName() {
    assertThat(Plant.lineage(new Pushed("fields", "K")))
        .isEqualTo("dest.k~:TRA dest.v~:TRA pushed.k?");
  }

  @Test
  void aProjectionThatKeepsTheRowTypeIsSeen() {
    assertThat(Plant.lineage(new Pushed("projects", "K", "V")))
        .isEqualTo("dest.k~:TRA dest.v~:TRA pushed.k? | dest.k~:TRA dest.v~:TRA pushed.v?");
  }

  @Test
  void aListOfColumnsIsAProjectionUnlessItIsTheTablesOwn() {
    for (Object swapped : List.of(List.of(1, 0), new int[] {1, 0}, "[V, K]")) {
      assertThat(Plant.lineage(new Pushed(swapped, "usedFields", "K", "V")))
          .contains("pushed.k?", "pushed.v?");
    }
    for (Object all : List.of(List.of(0, 1), new int[] {0, 1}, "{0, 1}", List.of("K", "V"))) {
      assertThat(Plant.lineage(new Pushed(all, "columns", "K", "V"))).isEqualTo("dest.k | dest.v");
    }
  }

  @Test
  void aFilterMayReadAnyColumn() {
    assertThat(Plant.lineage(new Pushed("filters", "K", "V")))
        .isEqualTo("dest.k | dest.v || dest.k~:FIL dest.v~:FIL");
    assertThat(Plant.lineage(new Pushed("index", "K", "V"))).isEqualTo("dest.k | dest.v");
  }

  @Test
  void aHandlerGivesTheRightColumn() {
    PlanLineage lineage =
        PlanLineage.DEFAULT.withHandler(
            Pushed.class,
            (scan, query) -> {
              RelLineage table =
                  query.getLineage(
                      LogicalTableScan.create(scan.getCluster(), scan.getTable(), List.of()));
              return RelLineage.lazy(1, i -> table.field(1), table.rows());
            });
    assertThat(Plant.show(lineage.analyze(new Pushed("fields", "K")))).isEqualTo("dest.v");
  }
}
