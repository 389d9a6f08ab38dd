package org.slurmtwin.model.accounts;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The limits that are set on an association or a QOS. */
public final class Limits {
  public static final Limits NONE = new Limits(new TreeMap<>());

  private static final String NO_RESOURCE = "";

  private final SortedMap<Limit, ImmutableSortedMap<String, Long>> values;

  private Limits(SortedMap<Limit, ImmutableSortedMap<String, Long>> values) {
    this.values = Collections.unmodifiableSortedMap(values);
  }

  /** Returns the limits that are set. */
  public Set<Limit> kinds() {
    return values.keySet();
  }

  /** Returns a limit that is one number. */
  public OptionalLong count(Limit limit) {
    checkArgument(!limit.isTres(), "%s has an amount for each resource", limit);
    Long count = amounts(limit).get(NO_RESOURCE);
    return count == null ? OptionalLong.empty() : OptionalLong.of(count);
  }

  /**
   * Returns a limit's amounts by resource, such as {@code cpu}, {@code mem} or {@code gres/gpu}.
   */
  public SortedMap<String, Long> tres(Limit limit) {
    checkArgument(limit.isTres(), "%s is one number", limit);
    return amounts(limit);
  }

  /** Sets a limit that is one number; a negative one clears it. */
  public Limits with(Limit limit, long count) {
    checkArgument(!limit.isTres(), "%s needs a resource", limit);
    return changed(limit, NO_RESOURCE, count);
  }

  /** Sets a limit on one resource; a negative amount clears it. */
  public Limits with(Limit limit, String resource, long amount) {
    checkArgument(limit.isTres(), "%s is one number", limit);
    return changed(limit, resource, amount);
  }

  /** Adds the parent's limits that are not set here, resource by resource, but for its Grp ones. */
  public Limits inheriting(Limits parent) {
    var merged = new TreeMap<>(values);
    parent.values.forEach(
        (limit, inherited) -> {
          if (!limit.isGroup()) {
            var amounts = new TreeMap<>(inherited);
            amounts.putAll(amounts(limit));
            merged.put(limit, ImmutableSortedMap.copyOf(amounts));
          }
        });
    return new Limits(merged);
  }

  /** Undoes {@link #inheriting}: an amount that equals the parent's is taken to come from it. */
  public Limits notInherited(Limits parent) {
    var own = new TreeMap<>(values);
    own.replaceAll(
        (limit, amounts) ->
            ImmutableSortedMap.copyOf(
                Maps.filterEntries(
                    amounts,
                    amount ->
                        limit.isGroup() || !parent.amounts(limit).entrySet().contains(amount))));
    own.values().removeIf(ImmutableSortedMap::isEmpty);
    return new Limits(own);
  }

  private ImmutableSortedMap<String, Long> amounts(Limit limit) {
    return values.getOrDefault(limit, ImmutableSortedMap.of());
  }

  private Limits changed(Limit limit, String resource, long amount) {
    var amounts = new TreeMap<>(amounts(limit));
    amounts.put(resource, amount);
    amounts.values().removeIf(each -> each < 0);
    var all = new TreeMap<>(values);
    all.put(limit, ImmutableSortedMap.copyOf(amounts));
    all.values().removeIf(ImmutableSortedMap::isEmpty);
    return new Limits(all);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Limits that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
