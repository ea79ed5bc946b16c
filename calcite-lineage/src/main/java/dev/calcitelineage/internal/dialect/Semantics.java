package dev.calcitelineage.internal.dialect;

import dev.calcitelineage.dialect.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a dialect's names and built-ins mean. It is read from {@code common.properties}, then from
 * the file of each ancestor but {@code ansi}, then from the dialect's own. All names are in lower
 * case.
 *
 * <p>The keys are:
 *
 * <ul>
 *   <li>{@code traits}: the {@link Trait}s; {@code -X} takes an inherited one back
 *   <li>{@code function(...)}: the functions that have that {@link FunctionSpec signature}
 *   <li>{@code generator.NAME}: a function that gives rows; see {@link GeneratorSpec}
 *   <li>{@code procedure.NAME}: a procedure that moves data; see {@link ProcedureSpec}
 *   <li>{@code exit.WAY}: the routines that send their arguments out of the database in that way
 *   <li>{@code struct-function.KIND}: see {@link StructFunction}
 *   <li>{@code returns.FAMILY}: the functions whose value has that {@link TypeFamily}
 *   <li>{@code elements.FAMILY}: those that return an array of it
 *   <li>{@code type.FAMILY}: types, with {@code /} between spellings of one and {@code _} for a
 *       space
 *   <li>{@code aliases.RANK}: the {@link Clause}s in which select aliases have that {@link
 *       AliasRank}
 *   <li>{@code naming}: the {@link ColumnNaming}
 *   <li>{@code first-value}, {@code first-field}: the names of the first column of VALUES, and of
 *       the first field of a struct that names none
 *   <li>{@code type-facts}: the file of its {@link TypeFacts}, if it has any
 *   <li>one for each {@link Vocabulary}
 * </ul>
 */
public final class Semantics {
  private static final Map<Dialect, Semantics> LOADED = new ConcurrentHashMap<>();

  /** A list of names, under the key of its name in lower case with hyphens. */
  public enum Vocabulary {
    /** Aggregates whose WITHIN GROUP key is what they aggregate. */
    ORDERED_SET,
    /** Functions that choose among structs or sort them, by comparing their fields in turn. */
    STRUCT_COMPARERS,
    /** Columns that any table has, and that have no source. */
    PSEUDO_COLUMNS,
    /** Other names of a table's identity column. */
    IDENTITY_NAMES,
    /** Other names of the column that holds a row's GUID. */
    GUID_NAMES,
    /** Names of the whole row of a table of objects. */
    ROW_NAMES,
    /** Columns that CONNECT BY adds. */
    HIERARCHY_COLUMNS,
    /** Keywords that have a value. */
    NILADICS,
    /** Built-in values whose names a table's column may have too. */
    UNRESERVED,
    /** Built-in variables of procedural code. */
    STATUS_VALUES,
    /** Functions that, as a key of GROUP BY, add a column of their own name. */
    GROUP_WINDOWS,
    /** Variables that tell whether the last statement found rows. */
    ROW_COUNTS,
    /** Routines that store a value, under a key, in the session's context. */
    CONTEXT_SETTERS,
    /** Functions that give the value that the session's context holds under a key. */
    CONTEXT_GETTERS,
    /** Functions that give the value of the variable that a string names. */
    VARIABLE_GETTERS,
    /** Functions that keep their argument in the session, and give it when called with none. */
    CONTEXT_REGISTERS,
    /** Columns that a stream adds to those of its table, and that have no source. */
    STREAM_COLUMNS,
    SEQUENCE_COLUMNS,
    DATE_PARTS,
    /** Methods of built-in types. */
    METHODS,

    /** Methods, each after its built-in type, that put their object's value into an argument. */
    FILLING_METHODS,
    /** Scalar built-ins that may stand in FROM. */
    SCALARS_IN_FROM,
    /**
     * Built-in procedures that move no data, unless by an {@link #exit}, with their package where
     * they have one.
     */
    HARMLESS_PROCEDURES,
    /** Built-in procedures that always raise an error. */
    RAISING_PROCEDURES,
    /** Functions of the vendor's packages that write none of their arguments. */
    READING_FUNCTIONS,
    SYSTEM_DATABASES,
    SYSTEM_SCHEMAS,
    /** Qualifiers of built-in routines, under which a user may still have tables. */
    SYSTEM_PACKAGES,
    SYSTEM_TABLES,
    SYSTEM_ROUTINES,
    TEMPORARY_SCHEMAS
  }

  /** A built-in type under its usual spelling. */
  public record Type(String name, TypeFamily family) {}

  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private final NameSet[] words = new NameSet[Vocabulary.values().length];
  private final Map<String, List<FunctionSpec>> functions = new HashMap<>();
  private final Map<String, TypeFamily> returns = new HashMap<>();
  private final Map<String, TypeFamily> elements = new HashMap<>();
  private final Map<String, GeneratorSpec> generators = new HashMap<>();
  private final Map<String, List<String>> procedures = new HashMap<>();
  private final Map<String, String> exits = new HashMap<>();
  private final Map<String, Type> types = new HashMap<>();
  private final Map<String, StructFunction> structFunctions = new HashMap<>();
  private final AliasRank[] aliases = new AliasRank[Clause.values().length];
  private ColumnNaming naming = ColumnNaming.TEXT;
  private String firstValue = "";
  private String firstField = "";
  private String typeFacts = "";

  private Semantics(Dialect dialect) {
    for (int i = 0; i < words.length; i++) {
      words[i] = new NameSet();
    }
    read("common");
    readLine(dialect);
  }

  public static Semantics of(Dialect dialect) {
    Semantics known = LOADED.get(dialect);
    return known != null ? known : LOADED.computeIfAbsent(dialect, Semantics::new);
  }

  private void readLine(Dialect dialect) {
    Dialect parent = dialect.parent();
    if (parent != null && parent.parent() != null) {
      readLine(parent);
    }
    read(dialect.toString());
  }

  static Properties load(String file) {
    Properties properties = new Properties();
    try (InputStream in = Semantics.class.getResourceAsStream(file + ".properties")) {
      properties.load(Objects.requireNonNull(in, file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return properties;
  }

  private void read(String file) {
    Properties properties = load(file);
    // A file's signatures of a name take the place of those that it inherits.
    Map<String, List<FunctionSpec>> own = new HashMap<>();
    for (String key : properties.stringPropertyNames()) {
      List<String> values = Arrays.asList(properties.getProperty(key).split(" ", -1));
      if (key.startsWith("function(")) {
        FunctionSpec spec = FunctionSpec.parse(key.substring("function".length()));
        for (String name : values) {
          List<FunctionSpec> overloads = own.getOrDefault(name, new ArrayList<>(1));
          overloads.add(spec);
          own.put(name, overloads);
        }
      } else {
        int dot = key.indexOf('.');
        put(dot < 0 ? key : key.substring(0, dot), key.substring(dot + 1), values);
      }
    }
    functions.putAll(own);
  }

  private void put(String key, String detail, List<String> values) {
    switch (key) {
      case "naming" -> naming = ColumnNaming.valueOf(values.get(0));
      case "first-value" -> firstValue = values.get(0);
      case "first-field" -> firstField = values.get(0);
      case "procedure" -> procedures.put(detail, values);
      case "type-facts" -> typeFacts = values.get(0);
      case "generator" -> generators.put(detail, GeneratorSpec.parse(values));
      case "traits", "exit", "aliases", "struct-function", "returns", "elements", "type" -> {
        for (String value : values) {
          put(key, detail, value);
        }
      }
      default -> {
        String name = key.toUpperCase(Locale.ROOT).replace('-', '_');
        words[Vocabulary.valueOf(name).ordinal()].addAll(values);
      }
    }
  }

  private void put(String key, String detail, String value) {
    switch (key) {
      case "aliases" -> aliases[Clause.valueOf(value).ordinal()] = AliasRank.valueOf(detail);
      case "exit" -> exits.put(value, detail);
      case "struct-function" -> structFunctions.put(value, StructFunction.valueOf(detail));
      case "returns" -> returns.put(value, TypeFamily.valueOf(detail));
      case "elements" -> {
        returns.put(value, TypeFamily.ARRAY);
        elements.put(value, TypeFamily.valueOf(detail));
      }
      case "type" -> {
        String[] spellings = value.split("/", -1);
        Type type = new Type(spellings[0], TypeFamily.valueOf(detail));
        for (String spelling : spellings) {
          types.put(spelling, type);
          types.put(spelling.replace('_', ' '), type);
        }
      }
      default -> {
        if (value.startsWith("-")) {
          traits.remove(Trait.valueOf(value.substring(1)));
        } else {
          traits.add(Trait.valueOf(value));
        }
      }
    }
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public boolean is(Vocabulary vocabulary, String name) {
    return words[vocabulary.ordinal()].contains(name);
  }

  /** The name of the column of VALUES at that position. */
  public String valueName(int position) {
    return numbered(firstValue, position);
  }

  /** The name of a struct's field that has none. */
  public String fieldName(int position) {
    return numbered(firstField, position);
  }

  /** Counts on from a name that ends in a digit. */
  private static String numbered(String first, int position) {
    int last = first.length() - 1;
    return first.substring(0, last) + (first.charAt(last) - '0' + position);
  }

  /** Where select aliases stand in a clause. A bare sort key prefers them in every dialect. */
  public AliasRank aliases(Clause clause) {
    return aliases[clause.ordinal()];
  }

  public @Nullable StructFunction structFunction(String function) {
    return structFunctions.get(function);
  }

  public ColumnNaming naming() {
    return naming;
  }

  /** The signature that a call takes; null for a function that is not listed. */
  public @Nullable FunctionSpec function(String name, int arguments, boolean over) {
    List<FunctionSpec> overloads = functions.get(name);
    return overloads == null ? null : FunctionSpec.choose(overloads, arguments, over);
  }

  /** The family of a function's or a pseudo-column's value. */
  public TypeFamily returns(String function) {
    return returns.getOrDefault(function, TypeFamily.UNKNOWN);
  }

  /** The family of the elements of the array that a function returns. */
  public TypeFamily elements(String function) {
    return elements.getOrDefault(function, TypeFamily.UNKNOWN);
  }

  public @Nullable GeneratorSpec generator(String function) {
    return generators.get(function);
  }

  public @Nullable ProcedureSpec procedure(String name) {
    List<String> parameters = procedures.get(name);
    return parameters == null ? null : ProcedureSpec.parse(parameters);
  }

  /**
   * How a routine, with its package if it has one, sends its arguments away; null if it does not.
   */
  public @Nullable String exit(String routine) {
    return exits.get(routine);
  }

  public @Nullable Type type(String name) {
    return types.get(name);
  }

  public boolean hasAny(Vocabulary vocabulary) {
    return !words[vocabulary.ordinal()].isEmpty();
  }

  /** Reads what the dialect's rule for overloads knows of types. */
  public TypeFacts readTypeFacts() {
    return new TypeFacts(typeFacts.isEmpty() ? new Properties() : load(typeFacts));
  }
}
