package dev.calcitelineage.export;

import com.fasterxml.jackson.core.io.SerializedString;

/** The report's field names, encoded once. */
final class JsonNames {
  static final SerializedString ARGUMENTS = new SerializedString("arguments");
  static final SerializedString ASSUMED = new SerializedString("assumed");
  static final SerializedString CALL = new SerializedString("call");
  static final SerializedString CALLS = new SerializedString("calls");
  static final SerializedString CANDIDATES = new SerializedString("candidates");
  static final SerializedString CODE = new SerializedString("code");
  static final SerializedString COLUMN = new SerializedString("column");
  static final SerializedString COLUMNS = new SerializedString("columns");
  static final SerializedString DIAGNOSTICS = new SerializedString("diagnostics");
  static final SerializedString END_COLUMN = new SerializedString("endColumn");
  static final SerializedString END_LINE = new SerializedString("endLine");
  static final SerializedString EXPRESSION = new SerializedString("expression");
  static final SerializedString FILE = new SerializedString("file");
  static final SerializedString ID = new SerializedString("id");
  static final SerializedString IMMEDIATE = new SerializedString("immediate");
  static final SerializedString IMMEDIATE_ROWS = new SerializedString("immediateRows");
  static final SerializedString KIND = new SerializedString("kind");
  static final SerializedString LINE = new SerializedString("line");
  static final SerializedString MESSAGE = new SerializedString("message");
  static final SerializedString NAME = new SerializedString("name");
  static final SerializedString OPTIONAL = new SerializedString("optional");
  static final SerializedString OUTPUTS = new SerializedString("outputs");
  static final SerializedString PARAMETER = new SerializedString("parameter");
  static final SerializedString PARAMETERS = new SerializedString("parameters");
  static final SerializedString PATH = new SerializedString("path");
  static final SerializedString READS = new SerializedString("reads");
  static final SerializedString REFERENCES = new SerializedString("references");
  static final SerializedString RESOLUTION = new SerializedString("resolution");
  static final SerializedString ROLE = new SerializedString("role");
  static final SerializedString ROUTINE = new SerializedString("routine");
  static final SerializedString ROUTINE_ID = new SerializedString("routineId");
  static final SerializedString ROWS = new SerializedString("rows");
  static final SerializedString SOURCES = new SerializedString("sources");
  static final SerializedString SPAN = new SerializedString("span");
  static final SerializedString STATUS = new SerializedString("status");
  static final SerializedString TABLE = new SerializedString("table");
  static final SerializedString TARGET = new SerializedString("target");
  static final SerializedString TYPE = new SerializedString("type");
  static final SerializedString UNRESOLVED = new SerializedString("unresolved");
  static final SerializedString VIEW = new SerializedString("view");

  private JsonNames() {}
}
