package dev.calcitelineage.bind;

import dev.calcitelineage.bind.findings.Failures;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Variables;
import dev.calcitelineage.bind.scope.Workbench;
import dev.calcitelineage.bind.script.Lowering;
import dev.calcitelineage.catalog.Catalog;
import dev.calcitelineage.catalog.Document;
import dev.calcitelineage.catalog.Namespace;
import dev.calcitelineage.catalog.Resolver;
import dev.calcitelineage.catalog.Site;
import dev.calcitelineage.catalog.Viewpoint;
import dev.calcitelineage.metadata.Calls;
import dev.calcitelineage.metadata.Interrupts;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.syntax.tree.Ddl;
import dev.calcitelineage.syntax.tree.Procedural;
import dev.calcitelineage.syntax.tree.Statement;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Analyses a script's statements in order, and carries variables and temporary tables between them.
 */
public final class Session {
  private final Catalog catalog;
  private final Variables variables = new Variables();

  /** Weak, so that the variables of a block go when it has ended. */
  private Map<Slot, Value> values = Map.of();

  private Namespace namespace;
  private @Nullable Viewpoint viewpoint;
  private boolean touched;
  private boolean readsFound;

  public Session(Catalog catalog, Namespace namespace) {
    this.catalog = catalog;
    this.namespace = namespace;
  }

  public Namespace namespace() {
    return namespace;
  }

  public void enter(Namespace newNamespace) {
    namespace = newNamespace;
  }

  /** Says that the next statement is in another document than the last. */
  public void nextDocument() {
    viewpoint = null;
  }

  /** Whether the last statement read or changed what the session carries. */
  public boolean wasTouched() {
    return touched;
  }

  /** Whether some statement has asked if the one before it found rows. */
  public boolean readsFound() {
    return readsFound;
  }

  /**
   * The lineage of the next statement.
   *
   * @param name what the input calls it
   * @param selfReferent whether a table that it defines may read itself
   * @param dependencies takes the catalog's keys that the result depends on
   */
  public StatementLineage analyze(
      Statement statement,
      Document document,
      @Nullable String name,
      boolean selfReferent,
      Workbench workbench,
      @Nullable Consumer<String> dependencies) {
    Interrupts.check();
    Viewpoint from =
        viewpoint != null ? viewpoint : Viewpoint.at(Site.of(document, statement, namespace));
    Resolver resolver = catalog.resolver(namespace, from, dependencies);
    Binding binding = new Binding(workbench, resolver, document, variables, this, false);
    binding.seesOwnDefinition(selfReferent);
    Lowering lowering = new Lowering(binding);
    boolean temporaries = !variables.temporaryTables().isEmpty();
    touched = statement instanceof Procedural || (temporaries && statement instanceof Ddl);
    lowering.lower(statement);
    namespace = resolver.namespace();
    viewpoint = resolver.viewpoint();
    readsFound |= binding.readsFound();
    try {
      solve(binding);
      return new StatementReport(statement, binding, lowering.defined()).build(name, touched);
    } catch (RuntimeException e) {
      return Failures.of(statement, document, name, Failures.explain(e, document.span(statement)));
    }
  }

  private void solve(Binding binding) {
    Slot found = binding.tracksFound() ? binding.foundSlot() : null;
    Map<Slot, Value> last =
        binding.solve(
            slot -> {
              touched |= slot != found;
              return values.get(slot);
            });
    if (!last.isEmpty()) {
      values = values.isEmpty() ? new java.util.WeakHashMap<>() : values;
      last.forEach((slot, value) -> values.put(slot, Calls.direct(value)));
    }
  }
}
