package dev.calcitelineage.internal.bind.query;

import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.Placeholders;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.bind.scope.VariableScope;
import dev.calcitelineage.internal.catalog.NameResolver;
import dev.calcitelineage.internal.catalog.ObjectTypes;
import dev.calcitelineage.internal.catalog.StatementSite;
import dev.calcitelineage.internal.dialect.Semantics;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Finds the variable that a name starts with: a block's, a package's, or one that nothing declares.
 */
public final class VariableResolver {
  private static final Pattern CONSTANT = Pattern.compile("(?i)\\S++\\s++constant\\s");

  private final Binder binder;
  private final BindContext context;

  /** A variable, and how many of the name's parts it took. The rest are fields. */
  public record Found(Variable variable, int length) {}

  public VariableResolver(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
  }

  public static boolean hasSigil(Identifier name) {
    return !name.isPlain() && !name.quoted() && "@:$".indexOf(name.name().charAt(0)) >= 0;
  }

  /** The variable that the name starts with; null unless it has been declared or assigned. */
  public @Nullable Found find(Name name) {
    List<Identifier> parts = name.parts();
    Identifier first = parts.get(0);
    VariableScope variables = context.variables();
    Variable variable = variables.find(first);
    if (variable == null && first.name().startsWith(":")) {
      variable = variables.find(Identifier.loose(first.name().substring(1)));
    }
    Variable labelled = parts.size() > 1 ? variables.find(first, parts.get(1)) : null;
    if (labelled != null && (variable == null || variable.type().innerFields() == null)) {
      return new Found(labelled, 2);
    }
    if (variable == null && parts.size() > 1 && context.has(Trait.SESSION_VARIABLES)) {
      int at = first.lower().equals("system") && parts.size() > 2 ? 2 : 1;
      Variable shared =
          parts.get(at - 1).lower().equals("session") ? variables.find(parts.get(at)) : null;
      return shared == null ? null : new Found(shared, at + 1);
    }
    if (variable == null && hasSigil(first)) {
      variable = variables.globals().get(first.lower());
    }
    if (variable != null || !context.has(Trait.PACKAGES)) {
      return variable == null ? null : new Found(variable, 1);
    }
    Variable self = self();
    Shape attributes = self == null ? null : self.type().fields();
    return self != null && attributes != null && attributes.indexOf(first) >= 0
        ? new Found(self, 0)
        : ofPackage(name);
  }

  /**
   * The object of the method whose body this is, whose attributes and methods need no qualifier.
   */
  @Nullable Variable self() {
    Variable self =
        context.namespace().inPackage() == null ? null : context.variables().find(ObjectTypes.SELF);
    return self != null && self.type().objectType() != null ? self : null;
  }

  /** The variable that the name starts with, declared or not. */
  public Found findOrGlobal(Name name) {
    Found found = find(name);
    if (found != null) {
      return found;
    }
    // A supertype that the workspace lacks may have any attribute.
    Variable self = name.isSimple() && !hasSigil(name.last()) ? self() : null;
    Shape attributes = self == null ? null : self.type().fields();
    if (self != null && attributes != null && attributes.isOpen()) {
      return new Found(self, 0);
    }
    // With packages, what nothing here declares is a package's variable.
    boolean whole =
        context.has(Trait.PACKAGES) && !name.isSimple() && !hasSigil(name.parts().get(0));
    Identifier global =
        whole
            ? Identifier.loose(name.parts().get(0) + "." + name.parts().get(1))
            : name.parts().get(0);
    return new Found(context.global(global), whole ? 2 : 1);
  }

  @Nullable RexNode value(Name name) {
    Found found = find(name);
    return found == null ? null : value(found, name);
  }

  private RexNode value(Found found, Name name) {
    Variable variable = found.variable();
    return found.length() == name.parts().size()
        ? variable.value()
        : new FieldBinder(context)
            .path(variable.valueWith(name.parts().get(found.length())), name, found.length());
  }

  RexNode free(Name name) {
    return value(findOrGlobal(name), name);
  }

  boolean isUnset(Name name) {
    Found found = find(name);
    return found != null && found.variable().text() == SymbolicString.UNSET;
  }

  /** Binds {@code @x}, {@code @@x}, {@code :x} or {@code $x}. */
  RexNode sigil(Name name) {
    Identifier first = name.parts().get(0);
    RexNode given = context.placeholders().find(name, 0);
    if (given != null) {
      return new FieldBinder(context).path(given, name, 1);
    }
    if (context.semantics().is(Semantics.Vocabulary.ROW_COUNTS, first.lower())) {
      return context.found().value();
    }
    if (first.name().startsWith("@@")
        && context
            .semantics()
            .is(Semantics.Vocabulary.CONTEXT_REGISTERS, first.lower().substring(2))) {
      return new SessionContext(binder).register(first.lower().substring(2), List.of());
    }
    boolean builtIn =
        first.name().startsWith("@@")
            || context.semantics().is(Semantics.Vocabulary.PSEUDO_COLUMNS, first.lower());
    return builtIn && find(name) == null ? RexFactory.NONE : free(name);
  }

  private @Nullable Found ofPackage(Name name) {
    List<Identifier> parts = name.parts();
    for (int length = 1; length <= Math.min(parts.size(), 3); length++) {
      Name owner = length == 1 ? null : new Name(parts.subList(0, length - 1), 0, 0);
      NameResolver.Member member = context.resolver().member(owner, parts.get(length - 1));
      if (member != null) {
        Variable known = context.variables().globals().get(member.label().toLowerCase(Locale.ROOT));
        return new Found(known != null ? known : declare(member, name), length);
      }
    }
    return null;
  }

  public static boolean declaresConstant(String declaration) {
    return CONSTANT.matcher(declaration).lookingAt();
  }

  private Variable declare(NameResolver.Member member, Name at) {
    Identifier name = Identifier.loose(member.label());
    StatementSite site = member.site();
    // Nothing outside can change a constant, so it is no input of the code that uses it.
    boolean constant = declaresConstant(site.document().text(member.declaration()));
    Variable variable =
        constant
            ? new Variable(name, context.newLocal(name.name()), DataType.UNKNOWN)
            : context.global(
                name, label -> context.resolver().catalog().packageVariable(label, member.owner()));
    context.variables().globals().put(name.lower(), variable);
    if (constant) {
      variable.markReadOnly();
    }
    Binder inside =
        binder.in(
            context
                .with(context.document().embed(site.document().text(), at))
                .with(site.namespace())
                .with(context.variables().isolated())
                .with(Placeholders.NONE));
    if (member.declaration() instanceof Procedural.DeclareCursor cursor) {
      new AssignmentBinder(inside).declareCursor(variable, cursor);
    } else if (member.declaration() instanceof Procedural.Declare declare) {
      variable.declare(inside.context.types().resolve(declare.type()));
      if (declare.value() != null) {
        variable.initialText(new StringFolder(inside).fold(declare.value()));
        if (constant) {
          context
              .program()
              .bindAtStart(variable.slot(), context.lineage(inside.expression(declare.value())));
        }
      }
    }
    return variable;
  }
}
