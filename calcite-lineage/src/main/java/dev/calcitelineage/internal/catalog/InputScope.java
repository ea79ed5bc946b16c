package dev.calcitelineage.internal.catalog;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.internal.syntax.HoleText;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What holds for the names of one input, whatever its statements do.
 *
 * @param file to which a name that holds an unset variable belongs; null where names hold none
 * @param migration whether the input is a step of the schema's history
 * @param aliases by a database's other name in lower case, its own
 * @param template whether the input is a template, whose holes are unset variables too
 */
public record InputScope(
    @Nullable String file, boolean migration, Map<String, String> aliases, boolean template) {
  public static final InputScope NONE = new InputScope(null, false, Map.of(), false);

  /** In the key of a name's part, it stands before the file that the part belongs to. */
  static final char OWNER = '\u0001';

  /** The file that a part belongs to; null unless {@link #owned} has made it. */
  static @Nullable String owner(@Nullable Identifier part) {
    int at = part == null ? -1 : part.lower().indexOf(OWNER);
    return part == null || at < 0 ? null : part.lower().substring(at + 1);
  }

  /** The name, in which a part that holds an unset variable matches no other file's. */
  Name owned(Name name) {
    List<Identifier> parts = name.parts();
    for (int i = 0; file != null && i < parts.size(); i++) {
      Identifier part = parts.get(i);
      if (!part.isPlain() && isUnset(part.name()) && owner(part) == null) {
        parts = new ArrayList<>(parts);

        parts.set(
            i,
            new Identifier(
                HoleText.display(part.name()),
                part.lower() + OWNER + ownerName(),
                false,
                part.quoted()));
      }
    }
    return parts == name.parts() ? name : new Name(parts, name.start(), name.end());
  }

  /** A location as reports show it. One that holds an unset variable matches no other file's. */
  public String ownedLocation(String location) {
    return file != null && isUnset(location) ? "[" + ownerName() + "]." + location : location;
  }

  private boolean isUnset(String text) {
    return holdsVariable(text) || (template && text.indexOf(HoleText.MARK) >= 0);
  }

  /** One run of all migrations gives their placeholders one value, so they are one owner. */
  private @Nullable String ownerName() {
    return migration ? "migrations" : file;
  }

  /**
   * Whether a client or a template would put a value into that text. An ampersand within a word is
   * the name's own.
   */
  public static boolean holdsVariable(String part) {
    for (int i = 0; i + 1 < part.length(); i++) {
      char c = part.charAt(i);
      char next = part.charAt(i + 1);
      if ((c == '$' && (next == '{' || next == '('))
          || (c == '{' && next == '{')
          || (c == '<' && next == '%')
          || (c == '&' && next != ' ' && (i == 0 || part.charAt(i - 1) == '_'))) {
        return true;
      }
    }
    return false;
  }

  /** The database's own name, which is the given one unless that is an alias. */
  @Nullable Identifier unaliased(@Nullable Identifier database, Dialect dialect) {
    String own = database == null || aliases.isEmpty() ? null : aliases.get(database.lower());
    return own == null ? database : Identifier.of(own, false, dialect);
  }
}
