package dev.calcitelineage.cli.viewer;

import dev.calcitelineage.export.Credentials;
import dev.calcitelineage.model.Call;
import java.util.LinkedHashMap;
import java.util.Map;

/** The arguments that only the names of their parameters show to be credentials. */
final class SecretArguments {
  private final Map<String, String> maskedForms = new LinkedHashMap<>();

  SecretArguments(Iterable<Call> calls) {
    for (Call call : calls) {
      for (Call.Argument argument : call.arguments()) {
        String value = argument.expression();
        if (value != null && argument.parameter() != null) {
          String hidden = Credentials.maskValue(argument.parameter(), value);
          if (!hidden.equals(value)) {
            maskedForms.putIfAbsent(value, hidden);
          }
        }
      }
    }
  }

  /** The text, with each of these arguments masked wherever it stands. */
  String mask(String text) {
    String masked = text;
    for (Map.Entry<String, String> secret : maskedForms.entrySet()) {
      masked = masked.replace(secret.getKey(), secret.getValue());
    }
    return masked;
  }
}
