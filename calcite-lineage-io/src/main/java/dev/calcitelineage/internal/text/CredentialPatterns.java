package dev.calcitelineage.internal.text;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The regular expressions that find credentials. They are in a class of their own so that they are
 * compiled on first use. Every group that takes part in a match is a credential.
 */
final class CredentialPatterns {
  /** How the name of a secret option ends. */
  private static final String KEY =
      "(?:password|passwd|passphrase|pwd|secret|token|credentials?|signature|\\bsig|user\\.info"
          + "|key_id|account\\.key[\\w.]{0,99}"
          + "|(?:secret|access|account|api|private|master|encryption|symmetric)[_. -]?key)";

  /** A literal inside a literal, a plain one (perhaps never closed), or a dollar-quoted one. */
  private static final String LITERAL =
      "(?:[nebr]?''([^'\\s][^']*+)''"
          + "|[nebr]?'((?:[^'\\\\]++|''|\\\\.)*+)"
          + "|\"((?:[^\"\\\\]++|\"\"|\\\\.)*+)"
          + "|\\$\\w*+\\$((?:[^$]++|\\$(?!\\w*+\\$))*+)|(0x\\p{XDigit}++))";

  /** White space and short comments. */
  private static final String GAP = "(?:\\s++|/\\*[^*]{0,200}+\\*/|--[^\\n]{0,200}+\\n)";

  /** A variable's type, or the account in MySQL's SET PASSWORD FOR. */
  private static final String DECLARED =
      "(?:\\s++(?:for\\s++[^\\s=]{1,300}+|(?:constant\\s++|as\\s++)?+(?:n?(?:var)?char2?|text|string|sysname)\\s*+(?:\\([\\w ]*+\\))?+))?";

  private static final String BARE = "(\\{[^{}]*+\\}|[^\\s'\";&]++)";

  /**
   * Each {@link #KEY} has one of these, and shows within {@link #REACH} characters of its start.
   */
  private static final List<String> KEY_WORDS =
      List.of("pass", "pwd", "secret", "token", "credential", "sig", "user.info", "key");

  private static final int REACH = 16;
  private static final Pattern ANY_KEY = compile(KEY);

  /** The patterns that cannot match a text without a {@link #KEY}. */
  private static final List<Pattern> KEYED =
      Stream.of(
              // PASSWORD 'x', 'password' = 'x', secret => "x", @pwd varchar(9) = 'x',
              // PASSWORD('x')
              KEY
                  + "['\"`]?+(?:"
                  + DECLARED
                  + GAP
                  + "*+(?:=>|:=|=|:|default\\b)"
                  + GAP
                  + "*+|"
                  + GAP
                  + "++(?:(?:not\\s++)?(?:in|like)\\b\\s*+\\(?\\s*+)?|\\()"
                  + "(?:\\w++\\(\\s*+){0,3}"
                  + LITERAL,
              // 'x' = password, 'x' AS password
              "'([^']{1,300}+)'(?:\\s*+=\\s*+|\\s++as\\s++)[\\w.]{0,99}?" + KEY + "\\b(?!\\s*+=)",
              // A comment that says password: x
              "(?:--|/\\*|#|(?m:^)[ \\t]*+\\*)[^\\n]{0,200}?"
                  + KEY
                  + "[ \\t]*+(?::(?![=:])|=|\\bis\\b)[ \\t]*+((?:(?!\\*/)[^\\s'\"])++)",
              // ?password=x&, host=h password=x, but not the SQL of a.token=b.token or pwd=f(x)
              KEY + "=(?![neb]?'|>|\\w++\\(|\\w++\\.\\w*?" + KEY + "\\b)" + BARE)
          .map(CredentialPatterns::compile)
          .toList();

  private static final List<Rule> OTHERS =
      List.of(
          // The key of pgp_sym_decrypt(a, 'x') and its kin
          Rule.of("(?:en|de)crypt\\w{0,9}\\([^'(),]{0,200}+,\\s*+" + LITERAL, "crypt"),
          // curl -u user:x
          Rule.of("\\s(?:-u|--user)[ =][^\\s:']++:([^\\s']++)", "-u"),
          // host=h password = x
          Rule.of(
              "\\b(?:host|user|dbname)\\s?=\\s?[^\\s']++\\s++password\\s*+=\\s++" + BARE,
              "password"),
          // Any value in the query of a file's URL
          Rule.of(
              "\\b(?:https?|s3[an]?|gs|gcs|azure|abfss?|wasbs?)://[^\\s?'\"]{1,999}+\\?[\\w-]++=([^\\s'\"]++)",
              "://"),
          // Authorization: Bearer x
          Rule.of("['\":,=]\\s?+bearer ([\\w.~+/=-]++)", "bearer "),
          // Server=s; Password = x y;
          Rule.of(
              ";\\s{0,9}(?:password|pwd)\\s*+=\\s*+([^\\s'\";{][^'\";\\r\\n]*+)",
              "password",
              "pwd"),
          // SET fs.s3a.secret.key = x
          Rule.of("\\.(?:secret|access)\\.key\\s++=\\s*+" + BARE, ".key"),
          Rule.of(
              "\\bidentified\\s++(?:with\\s++\\S++\\s++)?(?:by|as)\\s++"
                  + "(?:(?:values|password)\\s++)?(?:"
                  + LITERAL
                  + "|([^\\s;']++))"
                  + "(?:['\"]?+\\s++replace\\s++(?:"
                  + LITERAL
                  + "|([^\\s;']++)))?",
              "identified"),
          // scheme://user:x@host, but not scheme://host:port/a@b
          Rule.of("://[^\\s/:@'\"]*+:(?!\\d++[/?;])([^\\s'\"]{1,512})@", "://"),
          // jdbc:oracle:thin:user/x@host, and SQL*Plus's CONNECT user/x
          Rule.of(
              "(?:thin:|(?m:^)[ \\t]*+conn(?:ect)?[ \\t]++)[\\w$#]++/(\"[^\"]*+\"|[^\\s@;']++)",
              "thin:",
              "conn"),
          // OPENROWSET('provider', 'server';'user';'x', ...)
          Rule.of(
              "openrowset\\s*+\\(\\s*+n?'[^']*+'\\s*+,(?:\\s*+n?'[^']*+'\\s*+;){2}\\s*+" + LITERAL,
              "openrowset"));

  /** A pattern, and words in lower case of which each match has one. */
  private record Rule(Pattern pattern, List<String> words) {
    static Rule of(String regex, String... words) {
      return new Rule(compile(regex), List.of(words));
    }
  }

  private CredentialPatterns() {}

  /** Looking for a word is far faster than trying a pattern at each place, so that comes first. */
  static String mask(String text) {
    char[] masked = text.toCharArray();
    String lower = Ascii.toLowerCase(text);
    if (hasKey(lower)) {
      KEYED.forEach(pattern -> blankMatches(masked, pattern.matcher(text)));
    }
    for (Rule rule : OTHERS) {
      if (rule.words().stream().anyMatch(lower::contains)) {
        blankMatches(masked, rule.pattern().matcher(text));
      }
    }
    return new String(masked);
  }

  private static Pattern compile(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  }

  private static boolean hasKey(String lower) {
    Matcher key = ANY_KEY.matcher(lower).useTransparentBounds(true);
    for (String word : KEY_WORDS) {
      for (int at = lower.indexOf(word); at >= 0; at = lower.indexOf(word, at + 1)) {
        if (key.region(Math.max(0, at - REACH), Math.min(lower.length(), at + REACH)).find()) {
          return true;
        }
      }
    }
    return false;
  }

  private static void blankMatches(char[] masked, Matcher matcher) {
    while (matcher.find()) {
      for (int group = 1; group <= matcher.groupCount(); group++) {
        blank(masked, matcher.start(group), matcher.end(group));
      }
    }
  }

  private static void blank(char[] text, int start, int end) {
    for (int i = start; i < end; i++) {
      if (text[i] != '\n' && text[i] != '\r') {
        text[i] = '*';
      }
    }
  }
}
