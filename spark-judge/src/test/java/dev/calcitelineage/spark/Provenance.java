package dev.calcitelineage.spark;

import com.google.common.collect.Streams;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Where a value comes from, by Spark's plan. A struct, or an array of structs, has one of these for
 * each field. A source is a table's column, down to its innermost fields.
 */
record Provenance(Set<Link> own, List<Provenance> fields) {
  static final Provenance NONE = of(Set.of());

  /** The product's roles, as far as a plan with Spark's own casts and rewrites tells them apart. */
  enum Bearing {
    FLOWS,
    AGGREGATED,
    DECIDES,
    /** It decides, but counts only if it feeds no output, as a column under DISTINCT. */
    LATENT,
    /** It may be listed as deciding, as a field of structs that are ordered or expanded. */
    OPTIONAL
  }

  record Link(String source, Bearing bearing) {
    boolean isLatent() {
      return bearing == Bearing.LATENT || bearing == Bearing.OPTIONAL;
    }
  }

  static Provenance of(Set<Link> links) {
    return new Provenance(links, List.of());
  }

  static Provenance struct(List<Provenance> fields) {
    return new Provenance(Set.of(), fields);
  }

  static Provenance ofColumn(String name, DataType type) {
    List<StructField> fields = fieldsOf(type);
    return fields.isEmpty()
        ? of(Set.of(new Link(name.toLowerCase(Locale.ROOT), Bearing.FLOWS)))
        : struct(fields.stream().map(f -> ofColumn(name + "." + f.name(), f.dataType())).toList());
  }

  static List<StructField> fieldsOf(DataType type) {
    return type instanceof ArrayType array
        ? fieldsOf(array.elementType())
        : type instanceof StructType struct ? List.of(struct.fields()) : List.of();
  }

  Set<Link> links() {
    Set<Link> all = new HashSet<>(own);
    fields.forEach(field -> all.addAll(field.links()));
    return all;
  }

  Provenance flat() {
    return of(links());
  }

  Provenance field(int index) {
    return fields.isEmpty() ? this : fields.get(index).and(of(own));
  }

  Provenance and(Provenance other) {
    Set<Link> both = new HashSet<>(own);
    both.addAll(other.own);
    if (fields.isEmpty() || other.fields.isEmpty()) {
      return new Provenance(both, fields.isEmpty() ? other.fields : fields);
    }
    return fields.size() != other.fields.size()
        ? flat().and(other.flat())
        : new Provenance(
            both, Streams.zip(fields.stream(), other.fields.stream(), Provenance::and).toList());
  }

  /** This, after a step that bears on the result in the given way. */
  Provenance as(Bearing step) {
    Set<Link> after = new HashSet<>();
    for (Link link : own) {
      // The indirect step nearest the output names the role, so a latent source then decides.
      boolean yields =
          link.bearing.compareTo(step) < 0
              || (link.bearing == Bearing.LATENT && step == Bearing.DECIDES);
      after.add(yields ? new Link(link.source, step) : link);
    }
    return new Provenance(after, fields.stream().map(field -> field.as(step)).toList());
  }

  Provenance deciding() {
    return flat().as(Bearing.DECIDES);
  }

  Provenance latent() {
    return flat().as(Bearing.LATENT);
  }

  /** What decides how many elements a collection has. Their fields need not. */
  Provenance expanded() {
    return of(own).latent().and(optionalFields());
  }

  Provenance optionalFields() {
    return struct(fields).flat().as(Bearing.OPTIONAL);
  }
}
