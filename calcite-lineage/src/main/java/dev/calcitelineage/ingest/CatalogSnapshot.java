package dev.calcitelineage.ingest;

import java.util.ArrayList;
import java.util.Arrays;
import dev.calcitelineage.dialect.Dialect;
import java.util.HashMap;
import dev.calcitelineage.workspace.Input;
import java.util.LinkedHashSet;
import java.util.List;
import com.google.common.collect.Lists;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import java.util.Set;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.calcitelineage.workspace.Context;

/**
 * What a database held when it was crawled.
 *
 * @param searchPath the schemas in which the database looked up unqualified names
 * @param ownSchemaFirst whether names in a definition are looked up in the object's own schema
 *     before the search path, as everywhere but in PostgreSQL
 * @see Crawler
 * @see CatalogFile
 */
public record CatalogSnapshot(
    @Nullable Dialect dialect,
    @Nullable String database,
    List<String> searchPath,
    boolean ownSchemaFirst,
    List<CatalogObject> objects) {

  public CatalogSnapshot {
    searchPath = List.copyOf(searchPath);
    objects = List.copyOf(objects);
  }

  /** Where SQL that is sent to this database runs. What {@code given} states replaces the catalog's. */
  public Context context(Context given) {
    Context own = Names.within(Context.DEFAULT, database, searchPath);
    return new Context(
        given.dialect() == null ? dialect : given.dialect(),
        given.database() == null ? own.database() : given.database(),
        given.searchPath().isEmpty() ? own.searchPath() : given.searchPath(),
        null);
  }

  /** The same catalog with other objects. */
  public CatalogSnapshot withObjects(List<CatalogObject> others) {
    return new CatalogSnapshot(dialect, database, searchPath, ownSchemaFirst, others);
  }

  /**
   * The objects, each with the {@code file} {@code source#schema.name}.
   *
   * @param context a dialect or a database that it gives replaces the catalog's
   */
  public List<Input> inputs(String source, Context context) {
    Context base = context(context);
    List<Input> inputs = new ArrayList<>();
    Multiset<String> files = HashMultiset.create();
    Map<List<String>, Context> contexts = new HashMap<>();
    for (CatalogObject object : objects) {
      String file = source + "#" + object.qualifiedName();
      int earlier = files.add(file, 1);
      add(
          object,
          earlier == 0 ? file : file + "(" + (earlier + 1) + ")",
          contexts.computeIfAbsent(
              Arrays.asList(object.database(), object.schema()), key -> contextOf(object, base)),
          inputs);
    }
    return inputs;
  }

  private Context contextOf(CatalogObject object, Context base) {
    Set<String> path = new LinkedHashSet<>();
    if (ownSchemaFirst && object.schema() != null) {
      path.add(Names.quote(object.schema()));
    }
    path.addAll(base.searchPath());
    Context home = Names.within(base, object.database(), List.of());
    return new Context(home.dialect(), home.database(), List.copyOf(path), null);
  }

  private static void add(CatalogObject object, String file, Context context, List<Input> inputs) {
    List<String> name = Names.of(object.database(), object.schema(), object.name());
    String text = object.definition();
    CatalogObject.Kind kind = object.kind();
    if (kind == CatalogObject.Kind.ROUTINE) {
      inputs.add(
          new Input.Routine(file, context, name, object.parameters(), text == null ? "" : text));
    } else if (text == null) {
      if (kind.hasColumns()) {
        inputs.add(new Input.Table(file, context, name, object.columns()));
      }
    } else if (kind.hasColumns() && kind != CatalogObject.Kind.TABLE) {
      List<String> columns = Lists.transform(object.columns(), Input.Column::name);
      inputs.add(
          new Input.View(file, context, name, kind != CatalogObject.Kind.VIEW, columns, text));
    } else {
      inputs.add(new Input.Script(file, context, () -> text, 1, null));
    }
    if (object.problem() != null) {
      inputs.add(
          new Input.Unreadable(
              file, context, 1, kind + " " + object.qualifiedName() + ": " + object.problem()));
    }
  }
}
