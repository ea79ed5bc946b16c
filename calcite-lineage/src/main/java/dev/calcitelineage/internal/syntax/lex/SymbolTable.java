package dev.calcitelineage.internal.syntax.lex;

import com.google.common.base.Ascii;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.internal.dialect.Grammar;
import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers each sign and each spelling of a name, so that a token is an int and a name is folded and
 * classified once. Used by one thread.
 */
public final class SymbolTable {
  /** Spellings kept from one statement to the next. */
  private static final int CAPACITY = 1 << 15;

  /**
   * A run of colliding spellings is searched no further, so that crafted names cost no more than
   * others.
   */
  private static final int PROBES = 32;

  private static final List<String> SIGNS =
      List.of(
          Token.EOF,
          Token.BATCH,
          Token.COMMAND,
          Token.BAD,
          Token.STRING,
          Token.BINARY,
          Token.NUMBER,
          Token.POSITION,
          Token.STAGE,
          Token.OPERATOR,
          Token.COMPOUND,
          "(",
          ")",
          "[",
          "]",
          "{",
          "}",
          ",",
          ";",
          ".",
          "..",
          ":",
          "::",
          ":=",
          "=",
          "=>",
          "<>",
          "<",
          ">",
          "<<",
          ">>",
          "+",
          "-",
          "*",
          "**",
          "/",
          "%",
          "^",
          "&",
          "|",
          "~",
          "!",
          "?",
          "||",
          "|>",
          "->",
          "->>");

  final Dialect dialect;
  final Grammar grammar;
  String[] keys = new String[512];
  int[] traits = new int[512];
  Identifier[] identifiers = new Identifier[512];
  private char[][] spellings = new char[512][];
  private int[] hashes = new int[512];
  private int[] slots = new int[2048];
  private int size;

  public SymbolTable(Dialect dialect) {
    this.dialect = dialect;
    this.grammar = Grammar.of(dialect);
    for (String sign : SIGNS) {
      keys[size] = sign;
      traits[size++] = Keywords.ofSign(sign);
    }
  }

  /** The number of a sign, or -1. */
  static int sign(String key) {
    return SIGNS.indexOf(key);
  }

  /**
   * Forgets the later spellings if there are too many. The first stay, since the catalog shares
   * their identifiers, and a name is compared fastest with itself. No token may be in use.
   */
  void trim() {
    if (size > CAPACITY) {
      size = CAPACITY / 2;
      resize(CAPACITY * 2);
    }
  }

  static int hash(String text, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = 31 * hash + text.charAt(i);
    }
    return hash;
  }

  /** The number of a name as written, quotes included, whose {@link #hash} is given. */
  int find(String text, int start, int end, int hash) {
    int[] table = slots;
    int slot = spread(hash);
    for (int probe = 0; probe < PROBES; probe++, slot++) {
      int id = table[slot & (table.length - 1)];
      if (id == 0) {
        break;
      }
      if (hashes[id] == hash && spells(spellings[id], text, start, end)) {
        return id;
      }
    }
    return add(text.substring(start, end), hash);
  }

  int find(String spelling) {
    return find(spelling, 0, spelling.length(), spelling.hashCode());
  }

  private static int spread(int hash) {
    int mixed = hash * 0x9E3779B9;
    return mixed ^ (mixed >>> 16);
  }

  private static boolean spells(char[] spelling, String text, int start, int end) {
    if (spelling.length != end - start) {
      return false;
    }
    for (int i = 0; i < spelling.length; i++) {
      if (spelling[i] != text.charAt(start + i)) {
        return false;
      }
    }
    return true;
  }

  private int add(String spelling, int hash) {
    if (size == keys.length) {
      resize(size * 2);
    }
    int id = size++;
    spellings[id] = spelling.toCharArray();
    hashes[id] = hash;
    place(id);
    char first = spelling.charAt(0);
    if (first == '"' || first == '`' || first == '[') {
      String name = QuoteScanner.unquoteName(spelling);
      boolean path = grammar.has(Feature.PATH_NAMES) && name.indexOf('.') >= 0;
      describe(
          id, Token.QUOTED, Token.WORD | Token.NAME | Token.ALIAS | (path ? Token.PATH : 0), name);
    } else if (ClientVariables.referenceEnd(spelling, 0, spelling.length(), grammar)
        == spelling.length()) {
      describe(id, Token.UNSET, Token.WORD | Token.NAME | Token.ALIAS | Token.SPECIAL, spelling);
    } else if (first == '@'
        || (first == '$'
            && ClientVariables.referenceEnd(spelling, 0, spelling.length(), grammar) < 0)) {
      describe(id, Token.VARIABLE, Token.WORD | Token.NAME, spelling);
    } else {
      String key = Ascii.toUpperCase(spelling);
      key = isNumbered(key) ? key : key.intern();
      describe(id, key, Keywords.ofWord(key, grammar), spelling);
    }
    return id;
  }

  /**
   * Whether a word ends in three digits, as generated names do. Interning is slow, so the key of
   * such a word is not interned, and is never identical to a literal. No keyword may therefore look
   * like this, which {@code SymbolTableTest} checks.
   */
  private static boolean isNumbered(String word) {
    int digits = 0;
    for (int i = word.length() - 1; i >= 0 && word.charAt(i) >= '0' && word.charAt(i) <= '9'; i--) {
      digits++;
    }
    return digits >= 3;
  }

  private void describe(int id, String key, int flags, String name) {
    keys[id] = key;
    traits[id] = flags;
    identifiers[id] = Identifier.of(name, key.equals(Token.QUOTED), dialect);
  }

  private void place(int id) {
    int slot = spread(hashes[id]);
    for (int probe = 0; probe < PROBES; probe++, slot++) {
      if (slots[slot & (slots.length - 1)] == 0) {
        slots[slot & (slots.length - 1)] = id;
        return;
      }
    }
  }

  private void resize(int length) {
    keys = Arrays.copyOf(keys, length);
    traits = Arrays.copyOf(traits, length);
    identifiers = Arrays.copyOf(identifiers, length);
    spellings = Arrays.copyOf(spellings, length);
    hashes = Arrays.copyOf(hashes, length);
    slots = new int[length * 4];
    for (int id = SIGNS.size(); id < size; id++) {
      place(id);
    }
  }
}
