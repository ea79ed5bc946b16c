package dev.calcitelineage.internal.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import dev.calcitelineage.internal.syntax.lex.Whitespace;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WhitespaceTest {
  @Test
  void itMatchesWhatGuavaDoes() {
    assertThat(
            IntStream.rangeClosed(0, Character.MAX_VALUE)
                .filter(
                    c ->
                        Whitespace.ANY.matches((char) c)
                            != CharMatcher.whitespace().matches((char) c)))
        .isEmpty();
  }
}
