package dev.calcitelineage.ingest;

/** What only some inputs need, and an application that embeds the library may have left out. */
enum OptionalLibrary {
  CSV("de.siegmar.fastcsv.reader.CsvReader", "de.siegmar:fastcsv", "is CSV"),
  CHARSETS(
      "org.mozilla.universalchardet.UniversalDetector",
      "com.github.albfernandez:juniversalchardet",
      "is not UTF-8");

  private final String className;
  private final String artifact;
  private final String reason;

  OptionalLibrary(String className, String artifact, String reason) {
    this.className = className;
    this.artifact = artifact;
    this.reason = reason;
  }

  void require(String file) {
    try {
      Class.forName(className);
    } catch (ClassNotFoundException e) {
      throw new InputException(
          file + " " + reason + "; to read it, put " + artifact + " on the class path", e);
    }
  }
}
