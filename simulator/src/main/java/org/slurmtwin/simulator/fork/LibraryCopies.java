package org.slurmtwin.simulator.fork;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableCollection;
import com.google.common.collect.ImmutableMap;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Copies the JDK's and Guava's objects through their methods. A kind that is not listed here is
 * refused, so that state is never shared by mistake.
 */
final class LibraryCopies {
  private static final Set<Class<?>> VALUES =
      Set.of(
          Object.class,
          String.class,
          Boolean.class,
          Character.class,
          Integer.class,
          Long.class,
          Double.class,
          BigDecimal.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class,
          Pattern.class,
          Class.class);

  private LibraryCopies() {}

  /** What {@code Comparator.comparing} was given cannot be read, so it must hold no state. */
  static boolean isValue(Class<?> type) {
    return VALUES.contains(type)
        || (type.isHidden()
            && (type.getDeclaredFields().length == 0 || Comparator.class.isAssignableFrom(type)))
        || Path.class.isAssignableFrom(type)
        || type.getPackageName().startsWith("java.time")
        || type.getName().startsWith("java.util.Collections$Reverse");
  }

  @SuppressWarnings({"unchecked", "ReferenceEquality"})
  static Object copy(Object original, DeepCopy copy) {
    if (original instanceof Optional<?> optional) {
      Object value = optional.orElse(null);
      Object part = copy.part(value);
      return part == value ? original : Optional.ofNullable(part);
    } else if (original instanceof BitSet bits) {
      return bits.clone();
    } else if (original instanceof LongSummaryStatistics sums) {
      return new LongSummaryStatistics(
          sums.getCount(), sums.getMin(), sums.getMax(), sums.getSum());
    } else if (original instanceof Map<?, ?> map) {
      return copyMap((Map<Object, Object>) map, copy);
    } else if (original instanceof Collection<?> collection) {
      return copyCollection((Collection<Object>) collection, copy);
    }
    throw unknown(original);
  }

  private static Object copyCollection(Collection<Object> original, DeepCopy copy) {
    if (original instanceof EnumSet<?> flags) {
      return flags.clone();
    }
    if (isImmutable(original)) {
      List<Object> parts = partsOf(original, copy);
      return areSame(original, parts)
          ? original
          : original instanceof List
              ? parts.stream().toList()
              : filledLast(new LinkedHashSet<>(), parts, copy);
    }
    Collection<Object> empty = copy.register(original, emptyLike(original, copy));
    List<Object> parts = partsOf(original, copy);
    if (empty instanceof List || empty instanceof ArrayDeque) {
      empty.addAll(parts);
      return empty;
    }
    return filledLast(empty, parts, copy);
  }

  private static Collection<Object> emptyLike(Collection<Object> original, DeepCopy copy) {
    if (original instanceof ArrayList
        || original.getClass().getName().equals("java.util.Arrays$ArrayList")) {
      return new ArrayList<>(original.size());
    } else if (original instanceof ArrayDeque) {
      return new ArrayDeque<>();
    } else if (original instanceof HashSet) {
      return new LinkedHashSet<>();
    } else if (original instanceof HashMultiset) {
      return HashMultiset.create();
    } else if (original instanceof TreeSet<Object> sorted) {
      return new TreeSet<>(copy.part(sorted.comparator()));
    } else if (original instanceof PriorityQueue<Object> heap) {
      // Added in the order of the heap's array, each element lands where it was.
      return new PriorityQueue<>(Math.max(1, heap.size()), copy.part(heap.comparator()));
    } else if (original.getClass().getName().equals("java.util.Collections$SetFromMap")) {
      return Collections.newSetFromMap(new IdentityHashMap<>());
    }
    throw unknown(original);
  }

  private static Object copyMap(Map<Object, Object> original, DeepCopy copy) {
    boolean immutable = isImmutable(original);
    Map<Object, Object> map =
        immutable ? new LinkedHashMap<>() : copy.register(original, emptyLike(original, copy));
    List<Object> keys = partsOf(original.keySet(), copy);
    List<Object> values = partsOf(original.values(), copy);
    boolean sameKeys = areSame(original.keySet(), keys);
    if (immutable && sameKeys && areSame(original.values(), values)) {
      return original;
    }
    Runnable fill =
        () -> {
          for (int i = 0; i < keys.size(); i++) {
            map.put(keys.get(i), values.get(i));
          }
        };
    // A record's constructor may copy the map again, and must find it full.
    if (sameKeys && !(map instanceof TreeMap<?, ?> sorted && sorted.comparator() != null)) {
      fill.run();
    } else {
      copy.last(fill);
    }
    return map;
  }

  @SuppressWarnings({"unchecked", "IdentityHashMapUsage"})
  private static Map<Object, Object> emptyLike(Map<Object, Object> original, DeepCopy copy) {
    Object empty;
    if (original instanceof HashMap<?, ?> map) {
      empty = map.clone(); // keeps a linked map's kind of order
    } else if (original instanceof EnumMap<?, ?> map) {
      empty = map.clone();
    } else if (original instanceof IdentityHashMap) {
      empty = new IdentityHashMap<>(original.size());
    } else if (original instanceof TreeMap<Object, Object> sorted) {
      empty = new TreeMap<>(copy.part(sorted.comparator()));
    } else {
      throw unknown(original);
    }
    ((Map<?, ?>) empty).clear();
    return (Map<Object, Object>) empty;
  }

  private static boolean isImmutable(Object collection) {
    String name = collection.getClass().getName();
    return collection instanceof ImmutableCollection
        || collection instanceof ImmutableMap
        || name.startsWith("java.util.ImmutableCollections$")
        || name.startsWith("java.util.Collections$Empty");
  }

  private static List<Object> partsOf(Collection<Object> elements, DeepCopy copy) {
    @Nullable Object[] parts = elements.toArray();
    for (int i = 0; i < parts.length; i++) {
      parts[i] = copy.part(parts[i]);
    }
    return Arrays.asList(parts);
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean areSame(Collection<Object> elements, List<Object> parts) {
    int at = 0;
    for (Object element : elements) {
      if (element != parts.get(at++)) {
        return false;
      }
    }
    return true;
  }

  private static Object filledLast(Collection<Object> empty, List<Object> parts, DeepCopy copy) {
    copy.last(() -> empty.addAll(parts));
    return empty;
  }

  private static IllegalStateException unknown(Object original) {
    return new IllegalStateException("cannot copy a " + original.getClass().getName());
  }
}
