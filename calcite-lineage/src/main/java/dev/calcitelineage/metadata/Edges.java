package dev.calcitelineage.metadata;

import dev.calcitelineage.model.Inputs;
import dev.calcitelineage.model.Source;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Turns sets of origins into the edges of a report. */
public final class Edges {
  private Edges() {}

  /**
   * Both views of the sources.
   *
   * @param callIndex the position of a call among the statement's own; negative for any other
   */
  public static Inputs of(Sources sources, ToIntFunction<Slot> callIndex) {
    if (sources.isEmpty()) {
      return Inputs.NONE;
    }
    boolean oneView = true;
    boolean anyAssumed = false;
    for (int i = 0; i < sources.size(); i++) {
      oneView &= (sources.roles[i] & Roles.COMPOSED) == sources.roles[i] >>> 16;
      anyAssumed |= sources.origins[i].isAssumed();
    }
    Sources distinct = anyAssumed ? certainFirst(sources) : sources;
    List<Source> composed = view(distinct, 0, callIndex);
    return new Inputs(composed, oneView ? composed : view(distinct, 16, callIndex));
  }

  private static List<Source> view(Sources sources, int shift, ToIntFunction<Slot> callIndex) {
    int count = 0;
    for (int roles : sources.roles) {
      count += Integer.bitCount(Roles.reported(roles >>> shift));
    }
    Source[] edges = new Source[count];
    int size = 0;
    for (int i = 0; i < sources.size(); i++) {
      Origin origin = sources.origins[i];
      Slot call = origin.call();
      int index = call == null ? 0 : callIndex.applyAsInt(call);
      if (index < 0 || origin.isRows()) {
        continue;
      }
      for (int left = Roles.reported(sources.roles[i] >>> shift); left != 0; left &= left - 1) {
        int role = Integer.numberOfTrailingZeros(left);
        edges[size++] = call == null ? origin.source(role) : origin.source(role, index);
      }
    }
    return List.of(size == count ? edges : Arrays.copyOf(edges, size));
  }

  /** Drops each assumed edge that is also certain. */
  private static Sources certainFirst(Sources sources) {
    Map<Origin, Integer> certain = new HashMap<>();
    for (int i = 0; i < sources.size(); i++) {
      certain.put(sources.origins[i], sources.roles[i]);
    }
    SourcesBuilder builder = new SourcesBuilder();
    for (int i = 0; i < sources.size(); i++) {
      Origin origin = sources.origins[i];
      int roles = sources.roles[i];
      Origin twin = origin.assumed(false);
      int known = twin == origin ? 0 : certain.getOrDefault(twin, 0);
      if ((known & Roles.DIRECT) != 0) {
        builder.add(twin, roles & Roles.DIRECT);
        known |= Roles.DIRECT;
      }
      builder.add(origin, roles & ~known);
    }
    return builder.build();
  }
}
