package dev.calcitelineage.project;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.export.StoredReport;
import dev.calcitelineage.ingest.InputException;
import dev.calcitelineage.query.LineageTables;
import dev.calcitelineage.workspace.Analyzer;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.calcite.model.ModelHandler;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.jspecify.annotations.Nullable;

/**
 * Opens a workspace as {@link LineageTables} from a Calcite model. The operand's {@code path},
 * relative to the model's file, is a project, a dbt project, a catalog file, a stored report, or a
 * SQL file or folder. All but a project may have a {@code dialect}. The workspace is analysed once
 * for each connection.
 */
public final class LineageSchemaFactory implements SchemaFactory {
  @Override
  public Schema create(SchemaPlus parent, String name, Map<String, Object> operand) {
    if (!(operand.get("path") instanceof String given)) {
      throw new InputException("the operand of schema " + name + " has no \"path\"");
    }
    Path path =
        operand.get(ModelHandler.ExtraOperand.BASE_DIRECTORY.camelName) instanceof File folder
            ? folder.toPath().resolve(given)
            : Path.of(given);
    if (StoredReport.isAt(path)) {
      return LineageTables.collect(new StoredReport(path)).asSchema(parent, name);
    }
    Object dialect = operand.get("dialect");
    Project.Contents contents =
        load(path, dialect == null ? null : Dialect.named(dialect.toString()));
    Analyzer analyzer = contents.analyzer();
    return LineageTables.collect(
            sink -> analyzer.analyze(contents.inputs(), sink),
            typed -> Declarations.localName(typed, analyzer))
        .asSchema(parent, name);
  }

  private static Project.Contents load(Path path, @Nullable Dialect dialect) {
    if (Project.isAt(path)) {
      if (dialect != null) {
        throw new InputException(path + " is a project, which names its own dialect");
      }
      return Project.read(path).load();
    }
    Analyzer analyzer =
        Analyzer.builder().dialect(dialect == null ? Dialect.ANSI : dialect).build();
    return PathLoader.load(path, new Project.Contents(analyzer, List.of()));
  }
}
